package cover

// Texture is a known Soil, as a parameter names it.
type Texture uint8

// Choices implements param.Chooser. A texture's place is its code in ALMaSS.
func (Texture) Choices() []string {
	return []string{
		"water", "sand", "loamy sand", "sandy loam", "sandy clay loam", "silt loam", "silty clay loam", "clay loam", "loam", "silt",
		"sandy clay", "silty clay", "clay", "heavy clay", "peat",
	}
}
