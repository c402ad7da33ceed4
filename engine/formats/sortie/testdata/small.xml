<?xml version="1.0" encoding="UTF-8" standalone="no" ?>
<paramFile fileCode="07050101">
<plot>
<timesteps>4</timesteps>
<rt_timestep>0</rt_timestep>
<randomSeed>3</randomSeed>
<yearsPerTimestep>2.0</yearsPerTimestep>
<plot_lenX>40.0</plot_lenX>
<plot_lenY>20.0</plot_lenY>
<plot_latitude>50</plot_latitude>
<plot_title>Small stand</plot_title>
</plot>
<trees>
<tr_speciesList><tr_species speciesName="Fir"/><tr_species speciesName="Oak"/></tr_speciesList>
<tr_sizeClasses><tr_sizeClass sizeKey="Seedling"/><tr_sizeClass sizeKey="s10.0"/><tr_sizeClass sizeKey="s30.0"/></tr_sizeClasses>
<tr_initialDensities><tr_idVals whatSpecies="Fir"><tr_initialDensity sizeClass="s30.0">100</tr_initialDensity></tr_idVals></tr_initialDensities>
<tr_seedDiam10Cm>0.1</tr_seedDiam10Cm>
<tr_minAdultDBH><v species="Fir">10</v><v species="Oak">10</v></tr_minAdultDBH>
<tr_maxSeedlingHeight><v species="Fir">1.35</v><v species="Oak">1.35</v></tr_maxSeedlingHeight>
</trees>
<allometry>
<tr_canopyHeight><v species="Fir">30</v><v species="Oak">30</v></tr_canopyHeight>
<tr_conversionDiam10ToDBH><v species="Fir">0.8</v><v species="Oak">0.8</v></tr_conversionDiam10ToDBH>
<tr_interceptDiam10ToDBH><v species="Fir">0</v><v species="Oak">0</v></tr_interceptDiam10ToDBH>
<tr_slopeOfHeight-Diam10><v species="Fir">0.03</v><v species="Oak">0.03</v></tr_slopeOfHeight-Diam10>
<tr_slopeOfAsymHeight><v species="Fir">0.05</v><v species="Oak">0.05</v></tr_slopeOfAsymHeight>
<tr_stdAsympCrownRad><v species="Fir">0.1</v><v species="Oak">0.1</v></tr_stdAsympCrownRad>
<tr_stdCrownRadExp><v species="Fir">1</v><v species="Oak">1</v></tr_stdCrownRadExp>
<tr_stdMaxCrownRad><v species="Fir">8</v><v species="Oak">8</v></tr_stdMaxCrownRad>
<tr_stdAsympCrownHt><v species="Fir">0.4</v><v species="Oak">0.4</v></tr_stdAsympCrownHt>
<tr_stdCrownHtExp><v species="Fir">1</v><v species="Oak">1</v></tr_stdCrownHtExp>
<tr_whatSeedlingHeightDiam><v species="Fir">0</v><v species="Oak">0</v></tr_whatSeedlingHeightDiam>
<tr_whatSaplingHeightDiam><v species="Fir">0</v><v species="Oak">0</v></tr_whatSaplingHeightDiam>
<tr_whatAdultHeightDiam><v species="Fir">0</v><v species="Oak">0</v></tr_whatAdultHeightDiam>
<tr_whatSaplingCrownRadDiam><v species="Fir">0</v><v species="Oak">0</v></tr_whatSaplingCrownRadDiam>
<tr_whatAdultCrownRadDiam><v species="Fir">0</v><v species="Oak">0</v></tr_whatAdultCrownRadDiam>
<tr_whatSaplingCrownHeightHeight><v species="Fir">0</v><v species="Oak">0</v></tr_whatSaplingCrownHeightHeight>
<tr_whatAdultCrownHeightHeight><v species="Fir">0</v><v species="Oak">0</v></tr_whatAdultCrownHeightHeight>
</allometry>
<behaviorList>
<behavior><behaviorName>StochasticMortality</behaviorName><version>1</version><listPosition>1</listPosition><applyTo species="Fir" type="Adult"/></behavior>
<behavior><behaviorName>RemoveDead</behaviorName><version>1</version><listPosition>2</listPosition><applyTo species="Fir" type="Adult"/></behavior>
</behaviorList>
<StochasticMortality1>
<mo_stochasticMortRate><mo_smrVal species="Fir">0.02</mo_smrVal></mo_stochasticMortRate>
</StochasticMortality1>
</paramFile>
