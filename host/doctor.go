package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"offstage/internal/browser"
	"offstage/internal/home"
	"offstage/internal/setup/doctor"
)

func doctorCommand() *cobra.Command {
	var isReport bool
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Find out why an agent cannot reach your browser",
		Long: `Checks each hop between an agent and your own browser, and gives the fix for any that is broken.
It changes nothing. The exit status is 0 when an agent can connect, and 1 otherwise.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			dir, err := home.Default()
			if err != nil {
				return err
			}
			browser.AwaitPaired(command.Context(), dir)
			report := doctor.Diagnose(command.Context(), dir)
			if isReport {
				fmt.Fprintln(command.ErrOrStderr(), "Read this before you share it: the log's errors can name the pages that agents were on.")
				_, err = fmt.Fprint(command.OutOrStdout(), doctor.Bundle(dir, report))
				return err
			}
			fmt.Fprint(command.OutOrStdout(), report)
			if !report.OK() {
				return errors.New("a check failed. Start with the first FAIL above")
			}
			return nil
		},
	}
	command.Flags().BoolVar(&isReport, "report", false, "Print a redacted bundle for a bug report instead: versions, checks, settings and the end of the log")
	return command
}
