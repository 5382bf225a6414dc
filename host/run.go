package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/testrun/replay"
	"offstage/internal/testrun/report"
)

func runCommand() *cobra.Command {
	var baseURL, shard string
	var jobs int
	var failOnErrors bool
	cmd := &cobra.Command{
		Use:   "run FLOW...",
		Short: "Replay saved flows without an agent",
		Long: `Replay flows, each in a private browser of its own, and write their reports to the output folder. A folder stands for
the *.flow.json files in it. Every flow is checked before any runs. The exit status is 1 unless all of them pass.`,
		Example: `  offstage run checkout.flow.json
  offstage run flows --base-url https://staging.example.com --jobs 2 --shard 1/3`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if jobs < 1 {
				return fmt.Errorf("--jobs %d will not do. Use 1 or more", jobs)
			}
			env, err := loadEnvironment(cmd)
			if err != nil {
				return err
			}
			if paths, err = replay.Collect(paths); err == nil {
				paths, err = replay.Shard(paths, shard)
			}
			if err != nil {
				return err
			}
			plans, err := env.prepare(cmd.Context(), paths, baseURL, failOnErrors)
			if err != nil {
				return fmt.Errorf("no flow was run.\n%w", err)
			}
			return env.replayAll(cmd.Context(), plans, jobs, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVar(&baseURL, "base-url", "", "The site to test, instead of the one that each flow was recorded on")
	cmd.Flags().IntVar(&jobs, "jobs", 1, "How many flows run at once")
	cmd.Flags().StringVar(&shard, "shard", "1/1", "Run one of several parts of the list, as in 2/4")
	cmd.Flags().BoolVar(&failOnErrors, "fail-on-errors", false, "Fail a flow when a page does not catch an error")
	config.Bind(cmd.Flags())
	return cmd
}

func (env environment) prepare(ctx context.Context, paths []string, baseURL string, failOnErrors bool) (plans []*replay.Plan, mistakes error) {
	agent := env.newReplayAgent()
	defer agent.Close()
	for _, path := range paths {
		f, err := replay.Read(path)
		if err == nil {
			f.FailOnErrors = f.FailOnErrors || failOnErrors
			var plan *replay.Plan
			plan, err = replay.Prepare(ctx, agent, path, f, baseURL)
			plans = append(plans, plan)
		}
		mistakes = errors.Join(mistakes, err)
	}
	return plans, mistakes
}

func (env environment) replayAll(ctx context.Context, plans []*replay.Plan, jobs int, out, progress io.Writer) error {
	var printing sync.Mutex
	var running fault.Group
	places, passed := make(chan struct{}, jobs), 0
	for _, plan := range plans {
		if places <- struct{}{}; ctx.Err() != nil {
			break
		}
		running.Go(func() {
			defer func() { <-places }()
			agent := env.newReplayAgent()
			defer agent.Close()
			ended, err := plan.Run(reply.WithProgress(ctx, func(done, total int, tool string) {
				printing.Lock()
				defer printing.Unlock()
				fmt.Fprintf(progress, "%s %d/%d %s\n", plan.Source, done+1, total, tool)
			}), agent)

			printing.Lock()
			defer printing.Unlock()
			if ended.Dir != "" {
				fmt.Fprintln(out, strings.ReplaceAll(ended.Text(), "\n", "\n  "))
			}
			if err != nil {
				fmt.Fprintf(out, "%s: %s: %v\n", reply.Blocked, plan.Source, err)
			} else if ended.Verdict() == reply.Pass {
				passed++
			}
		})
	}
	running.Wait()
	if len(plans) == 0 {
		fmt.Fprintln(out, "This shard has no flows.")
		return nil
	}
	fmt.Fprintf(out, "%d of %s passed. The reports are listed in %s\n", passed, reply.Count(len(plans), "flow"), report.Index(env.files))
	if passed < len(plans) {
		return errReported
	}
	return nil
}
