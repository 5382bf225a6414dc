package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"offstage/internal/files/debuglog"
	"offstage/internal/home"
)

func logsCommand() *cobra.Command {
	var count uint
	cmd := &cobra.Command{
		Use:   "logs [TEXT]",
		Short: "Print the end of the debug log",
		Long: `Prints the last lines of the debug log, or of those that hold TEXT, such as a call's id. With --log-level debug a server
also logs each step of a call, in itself, the relay and the extension's worker.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, text []string) error {
			dir, err := home.Default()
			if err != nil {
				return err
			}
			lines := debuglog.Tail(dir, int(min(count, 1<<30)), strings.Join(text, ""))
			if len(lines) == 0 {
				fmt.Fprintf(cmd.ErrOrStderr(), "%s has no such lines.\n", debuglog.Path(dir))
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), strings.Join(lines, ""))
			return err
		},
	}
	cmd.Flags().UintVarP(&count, "lines", "n", 100, "How many lines to print")
	return cmd
}
