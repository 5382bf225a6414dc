package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"offstage/internal/config"
	"offstage/internal/files"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/mcp/shell"
)

const verbGroup = "verbs"

func verbCommand(verb shell.Verb) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     verb.Usage(),
		Aliases: verb.Aliases(),
		GroupID: verbGroup,
		Short:   strings.TrimSuffix(shell.Summary(verb.Tool.Doc), "."),
		Long: verb.Tool.Doc + `

Successive commands share a tab and all else that one connection would, until "offstage close" or 30 idle minutes.
The settings of "offstage --help" are taken too. Those that choose the browser last for the series.`,
		RunE: func(cmd *cobra.Command, words []string) error {
			args, err := verb.Arguments(cmd.Flags(), words)
			if err != nil {
				return err
			}
			return inSeries(cmd, turn{isVerb: true}, func(dispatcher *dispatch.Dispatcher, gate *files.Gate) error {
				return printReply(cmd.OutOrStdout(), dispatcher.Call(cmd.Context(), verb.Tool.Name, args), gate, asJSON)
			})
		},
	}
	verb.Bind(cmd.Flags())
	cmd.Flags().BoolVar(&asJSON, "json", false, "Print the structured reply")
	bindHidden(cmd.Flags())
	return cmd
}

// bindHidden adds the settings whose names are free, and keeps them out of the help.
func bindHidden(flags *pflag.FlagSet) {
	settings := pflag.NewFlagSet("", pflag.ContinueOnError)
	config.Bind(settings)
	settings.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	flags.AddFlagSet(settings)
}
