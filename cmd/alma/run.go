package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"alma/engine"
	"alma/engine/clock"
	"alma/engine/project"
	"alma/engine/report"
	"alma/engine/sched"
)

type runFlags struct {
	out                           string
	steps, years, seed            int64
	threads                       int
	settings                      []string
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
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the tables to this new or empty `DIR`")
	flags.BoolVar(&f.overwrite, "overwrite", false, "replace the results in the --out folder")
	flags.Int64Var(&f.steps, "steps", 0, "run `N` steps instead of the project's length")
	flags.Int64Var(&f.years, "years", 0, "run `N` years instead of the project's length")
	flags.Int64Var(&f.seed, "seed", 0, "use seed `N` instead of the project's")
	flags.IntVar(&f.threads, "threads", 0, "use `N` threads (default: one for each core)")
	flags.StringArrayVar(&f.settings, "set", nil, "change a value, as `KEY=VALUE`; may be repeated")
	flags.BoolVar(&f.individuals, "individuals", false, "also write trees.csv and deaths.csv, or animals.csv")
	flags.BoolVar(&f.grids, "grids", false, "also write grids.csv")
	cmd.MarkFlagsMutuallyExclusive("steps", "years")
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, model string) error {
	if cmd.Flags().Changed("threads") && (f.threads < 1 || f.threads > sched.MaxThreads) {
		return fmt.Errorf("--threads %d is out of range; it must be from 1 to %d", f.threads, sched.MaxThreads)
	}
	if f.out == "" && (f.individuals || f.grids) {
		return errors.New("--individuals and --grids write tables; give --out DIR too")
	}
	p, err := open(cmd, model, f.settings)
	if err != nil {
		return err
	}
	if err := f.adjust(cmd, p); err != nil {
		return err
	}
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
	err = runWithProgress(cmd.Context(), sim, cmd.ErrOrStderr())
	digest := sim.Digest()
	if f.out != "" {
		err = errors.Join(err, folder.Finish(sim.StepsDone(), digest, err))
	}
	if err == nil {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), "digest:", digest)
	}
	if err != nil {
		return failure{err}
	}
	return nil
}

// adjust makes the flags part of the project, so that the saved one repeats the run.
func (f *runFlags) adjust(cmd *cobra.Command, p *engine.Project) error {
	given := cmd.Flags().Changed
	if given("seed") {
		p.Run.Seed = f.seed
	}
	report.Ensure(p, report.SummaryKind)
	if f.individuals {
		report.EnsureIndividuals(p)
	}
	if f.grids {
		report.Ensure(p, report.GridTableKind)
	}
	switch {
	case given("years"):
		return setLength(p, "--years", f.years, clock.Year)
	case given("steps"):
		p.Run.Length = 0
		sim, err := engine.Build(p, engine.Options{Threads: 1})
		if err != nil {
			return err
		}
		return setLength(p, "--steps", f.steps, sim.StepLength())
	}
	return nil
}

func setLength(p *engine.Project, flag string, count int64, each clock.Span) error {
	if most := int64(clock.Longest / each); count < 0 || count > most {
		return fmt.Errorf("%s %d is out of range; it must be from 0 to %d", flag, count, most)
	}
	p.Run.Length, p.Origin = clock.Span(count)*each, p.Origin.With("run.length", flag)
	return nil
}

func runWithProgress(ctx context.Context, sim *engine.Simulation, stderr io.Writer) error {
	const every = 5 * time.Second
	began := time.Now()
	reported := began
	err := sim.Start(ctx)
	for err == nil && !sim.Done() {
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
