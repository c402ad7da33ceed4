package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"alma/engine"
	"alma/engine/project"
	"alma/engine/report"
)

type runFlags struct {
	modelFlags
	out                           string
	individuals, grids, overwrite bool
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:     "run MODEL",
		Short:   "Run a model and print the digest of its final state",
		Example: "  alma run example:forest --years 50 --set behavior.adult-mortality.rate=0.02 --out results",
		Args:    oneModel,
		RunE:    func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.declare(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the tables to this new or empty `DIR`")
	flags.BoolVar(&f.overwrite, "overwrite", false, "replace the results in the --out folder")
	flags.BoolVar(&f.individuals, "individuals", false, "also write trees.csv and deaths.csv, or animals.csv")
	flags.BoolVar(&f.grids, "grids", false, "also write grids.csv")
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, model string) error {
	if f.out == "" && (f.individuals || f.grids) {
		return errors.New("--individuals and --grids write tables; give --out DIR too")
	}
	p, err := f.open(cmd, model)
	if err != nil {
		return err
	}
	f.addOutputs(p)
	options, folder := engine.Options{Threads: f.threads}, report.NewFolder(f.out)
	if f.out != "" {
		options.Recorder = folder
	}
	sim, err := build(cmd, p, options)
	if err != nil {
		return err
	}
	if f.out != "" {
		if err := folder.Begin(sim.Project(), project.MarshalFor(p, f.out), f.overwrite); err != nil {
			return err
		}
	}
	err = runWithProgress(cmd.Context(), sim, cmd.ErrOrStderr(), func() error { return nil })
	digest := sim.Digest()
	if f.out != "" {
		err = errors.Join(err, folder.Finish(sim.StepsDone(), digest, err))
	}
	if err == nil {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), "digest:", digest)
	}
	return failed(err)
}

func (f *runFlags) addOutputs(p *engine.Project) {
	report.Ensure(p, report.SummaryKind)
	if f.individuals {
		report.EnsureIndividuals(p)
	}
	if f.grids {
		report.Ensure(p, report.GridTableKind)
	}
}

// runWithProgress calls look at step 0 and after each step.
func runWithProgress(ctx context.Context, sim *engine.Simulation, stderr io.Writer, look func() error) error {
	const every = 5 * time.Second
	began := time.Now()
	reported := began
	err := sim.Start(ctx)
	for err == nil {
		if err = look(); err != nil || sim.Done() {
			break
		}
		if err = sim.Step(ctx); time.Since(reported) > every {
			reported = time.Now()
			left := time.Since(began).Seconds() * float64(sim.Steps()-sim.StepsDone()) / float64(sim.StepsDone())
			say(stderr, "step %d of %d, about %.0f s left", sim.StepsDone(), sim.Steps(), left)
		}
	}
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("interrupted in step %d of %d", sim.StepsDone(), sim.Steps())
	}
	return err
}
