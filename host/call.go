package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/lenient"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/mcp/server"
	"offstage/internal/mcp/shell"
	"offstage/internal/mcp/tools"
	"offstage/internal/reply"
)

func callCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "call TOOL [key=value... | JSON]",
		Short: "Call one tool from a shell",
		Long: `Call one tool and print its reply. Pictures are saved in the output folder. The exit status is 1 if the call fails,
or if its verdict is FAIL or BLOCKED. An audit has a verdict only with --fail-on.

Successive commands share a tab and all else that one connection would, until "offstage close" or 30 idle minutes;
--agent names another such series. A private browser lasts for one call, unless a command such as "offstage open" began it.`,
		Example: `  offstage call browser_navigate url=localhost:3000
  offstage call browser_click '{"target": "text=Sign in"}'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, words []string) error {
			args, err := parseArguments(words[1:])
			if err != nil {
				return err
			}
			return inSeries(cmd, turn{}, func(dispatcher *dispatch.Dispatcher, gate *files.Gate) error {
				return printReply(cmd.OutOrStdout(), dispatcher.Call(cmd.Context(), words[0], args), gate, asJSON)
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "Print the structured reply")
	config.Bind(cmd.Flags())
	return cmd
}

// parseArguments leaves every value a string, which the dispatcher reads as the type that the tool declares.
func parseArguments(words []string) ([]byte, error) {
	if len(words) == 1 && strings.HasPrefix(strings.TrimSpace(words[0]), "{") {
		return []byte(words[0]), nil
	}
	args := map[string]string{}
	for _, word := range words {
		key, value, ok := strings.Cut(word, "=")
		if !ok {
			return nil, fmt.Errorf("%q is not key=value. Give each argument that way, or all as one JSON object", word)
		}
		if _, repeated := args[key]; repeated {
			return nil, fmt.Errorf("%s is given twice. Give a list as JSON: %s='[\"a\",\"b\"]'", key, key)
		}
		args[key] = value
	}
	return lenient.Marshal(args)
}

func printReply(out io.Writer, answer reply.Reply, gate *files.Gate, asJSON bool) error {
	return fault.Catch(func() error { return writeReply(out, answer, gate, asJSON) })
}

func writeReply(out io.Writer, answer reply.Reply, gate *files.Gate, asJSON bool) error {
	var pictures []string
	for _, image := range answer.Images() {
		path, err := gate.Write(gate.Output("screenshot."+strings.TrimPrefix(image.MIME, "image/")), files.Artifact, image.Data)
		if err != nil {
			return err
		}
		pictures = append(pictures, path)
	}
	if asJSON {
		answer.Pictures = pictures
		if err := printJSON(out, answer); err != nil {
			return err
		}
	} else {
		fmt.Fprintln(out, reply.Lines(append([]string{answer.Text()}, pictures...)...))
	}
	if verdict := answer.Verdict(); answer.Error != nil || verdict == reply.Fail || verdict == reply.Blocked {
		return errReported
	}
	return nil
}

func printJSON(out io.Writer, value any) error {
	text, err := lenient.Marshal(value, lenient.Indented)
	if err == nil {
		_, err = fmt.Fprintf(out, "%s\n", text)
	}
	return err
}

func toolsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "tools [TOOL]",
		Short: "List the tools, or describe one",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			env, err := loadEnvironment(cmd)
			if err != nil {
				return err
			}
			registry := tools.Registry()
			listed := registry.Offered(env.settings)
			if len(names) == 1 {
				one, err := registry.Find(names[0])
				if err != nil {
					return err
				}
				listed = []*dispatch.Tool{one}
			}
			return printTools(cmd.OutOrStdout(), listed, len(names) == 1, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "Print the entries as tools/list gives them")
	config.Bind(cmd.Flags())
	return cmd
}

func printTools(out io.Writer, listed []*dispatch.Tool, withArguments, asJSON bool) error {
	if asJSON {
		entries := make([]any, len(listed))
		for i, t := range listed {
			entries[i] = server.Describe(t)
		}
		return printJSON(out, entries)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, t := range listed {
		if !withArguments {
			fmt.Fprintf(table, "%s\t%s\n", t.Name, strings.TrimSuffix(shell.Summary(t.Doc), "."))
			continue
		}
		fmt.Fprintf(table, "%s: %s\n\n", t.Name, t.Doc)
		for _, argument := range t.Schema.Arguments() {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", argument.Name, argument.Takes, argument.Doc)
		}
	}
	return table.Flush()
}
