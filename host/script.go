package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"offstage/internal/config"
	"offstage/internal/files"
	"offstage/internal/lenient"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
	"offstage/internal/steps/script"
)

func scriptCommand() *cobra.Command {
	var timeoutMs int
	var filePath string
	cmd := &cobra.Command{
		Use:   "script FILE [key=value... | JSON]",
		Short: "Run a saved script",
		Long: `Run the JavaScript in FILE, or on standard input for -, as browser_script does. It sees the other arguments as args.

Its result goes to standard output: a string as it is, and anything else as JSON. Its progress, its log and any error
go to standard error. The exit status is 1 if it throws, if an item of browser.each does, or if a verdict is FAIL or
BLOCKED.`,
		Example: `  offstage script orders.js month=2026-11 > orders.json`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, words []string) error {
			code, err := readScript(cmd, words[0])
			if err != nil {
				return err
			}
			given, err := parseArguments(words[1:])
			if err != nil {
				return err
			}
			args, err := lenient.Marshal(map[string]any{"code": code, "args": string(given), "timeoutMs": timeoutMs, "filePath": filePath})
			if err != nil {
				return err
			}
			return inSeries(cmd, turn{input: []byte(code)}, func(dispatcher *dispatch.Dispatcher, _ *files.Gate) error {
				progress := progressLine{out: cmd.ErrOrStderr(), isTerminal: isTerminal(cmd)}
				answer := dispatcher.Call(reply.WithProgress(cmd.Context(), progress.show), script.Tool, args)
				progress.clear()
				return printScriptsEnd(cmd, answer)
			})
		},
	}
	cmd.Flags().IntVar(&timeoutMs, "timeout-ms", 3_600_000, "How long the script may run")
	cmd.Flags().StringVar(&filePath, "save", "", "Save the result in the output folder under this name: as CSV if it ends in .csv")
	config.Bind(cmd.Flags())
	return cmd
}

func readScript(cmd *cobra.Command, path string) (string, error) {
	source := cmd.InOrStdin()
	// The resident is given the code as its input, since the file may be a pipe.
	if path != "-" && arrivalOf(cmd) == nil {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		source = file
	}
	// One byte more lets the tool say that it is too long.
	code, err := io.ReadAll(io.LimitReader(lenient.Text(source), script.MaxCode+1))
	if strings.HasPrefix(string(code), "#!") {
		return "//" + string(code[2:]), err
	}
	return string(code), err
}

func printScriptsEnd(cmd *cobra.Command, answer reply.Reply) error {
	if answer.Error != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), answer.Text())
		return errReported
	}
	result := answer.Result.(*script.Result)
	if output := reply.Lines(result.Output(), result.Path); output != "" {
		fmt.Fprintln(cmd.OutOrStdout(), output)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), reply.Lines(append([]string{result.Story()}, answer.Notes...)...))
	if verdict := result.Verdict(); result.FailedItems > 0 || verdict == reply.Fail || verdict == reply.Blocked {
		return errReported
	}
	return nil
}

// progressLine rewrites one line of a terminal. Elsewhere, as in a scheduler's log, it adds a line now and then.
type progressLine struct {
	out        io.Writer
	isTerminal bool
}

func (p progressLine) show(tick, _ int, message string) {
	const ticksBetweenLines = 20
	if p.isTerminal {
		fmt.Fprint(p.out, "\r\x1b[K", reply.Clip(message, 75))
	} else if tick%ticksBetweenLines == 1 {
		fmt.Fprintln(p.out, message)
	}
}

func (p progressLine) clear() {
	if p.isTerminal {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
