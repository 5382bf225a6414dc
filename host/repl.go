package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/spf13/cobra"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/mcp/server"
	"offstage/internal/mcp/tools"
)

func replCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "repl",
		Short: "Call tools one line at a time",
		Long: `Reads calls as "offstage call" takes them, one to a line; browser_ may be left off a tool's name. "help" lists the
tools, "help TOOL" describes one, and "exit" or the end of the input leaves. The exit status is 1 if any call failed.`,
		Example: `  > navigate url=localhost:3000
  > click target="text=Sign in"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			env, err := loadEnvironment(cmd)
			if err != nil {
				return err
			}
			agent := env.newAgent()
			agent.Introduce("repl")
			defer agent.Close()
			dispatcher, _ := tools.NewDispatcher(agent, env.files)
			return repl{cmd: cmd, env: env, registry: dispatcher.Registry(), dispatcher: dispatcher}.run()
		},
	}
	config.Bind(cmd.Flags())
	return cmd
}

type repl struct {
	cmd        *cobra.Command
	env        environment
	registry   *dispatch.Registry
	dispatcher *dispatch.Dispatcher
}

func (r repl) run() (failure error) {
	lines := readLines(r.cmd.InOrStdin())
	for {
		fmt.Fprint(r.cmd.ErrOrStderr(), "> ")
		var line string
		var ok bool
		select {
		case line, ok = <-lines:
		case <-r.cmd.Context().Done():
		}
		line = strings.TrimSpace(line)
		if !ok || line == "exit" || line == "quit" {
			return failure
		}
		if err := r.obey(line); err != nil {
			if failure = errReported; !errors.Is(err, errReported) {
				fmt.Fprintln(r.cmd.OutOrStdout(), err)
			}
		}
	}
}

func (r repl) obey(line string) error {
	name, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	switch {
	case name == "" || name[0] == '#':
		return nil
	case name == "help" && rest == "":
		return printTools(r.cmd.OutOrStdout(), r.registry.Offered(r.env.settings), false, false)
	case name == "help":
		one, err := r.registry.Find(r.fullName(rest))
		if err != nil {
			return err
		}
		return printTools(r.cmd.OutOrStdout(), []*dispatch.Tool{one}, true, false)
	}
	words, err := splitWords(rest)
	if err != nil {
		return err
	}
	args, err := parseArguments(words)
	if err != nil {
		return err
	}
	return printReply(r.cmd.OutOrStdout(), r.dispatcher.Call(r.cmd.Context(), r.fullName(name), args), r.env.files, false)
}

func (r repl) fullName(name string) string {
	if _, err := r.registry.Find("browser_" + name); err == nil {
		return "browser_" + name
	}
	return name
}

// readLines reads in its own goroutine, so that Ctrl+C need not wait for a line.
func readLines(input io.Reader) <-chan string {
	lines := make(chan string)
	fault.Go(func() {
		defer close(lines)
		scanner := bufio.NewScanner(lenient.Text(input))
		for scanner.Buffer(nil, server.MaxRequest); scanner.Scan(); {
			lines <- scanner.Text()
		}
	})
	return lines
}

// splitWords splits at spaces outside quotes, as a shell would. A JSON object is one word, and so is a JSON list after
// an equals sign, which keeps its quotes.
func splitWords(text string) (words []string, err error) {
	if strings.HasPrefix(text, "{") {
		return []string{text}, nil
	}
	var word strings.Builder
	var quote rune
	for rest := text + " "; rest != ""; {
		if quote == 0 && rest[0] == '[' && strings.HasSuffix(word.String(), "=") {
			list, _ := jsontext.NewDecoder(strings.NewReader(rest), lenient.Syntax).ReadValue() // What is not JSON is a word.
			word.Write(list)
			rest = rest[len(list):]
		}
		c, size := utf8.DecodeRuneInString(rest)
		switch rest = rest[size:]; {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 || c != ' ' && c != '\t':
			word.WriteRune(c)
		case word.Len() > 0:
			words = append(words, word.String())
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("a %c is not closed", quote)
	}
	return words, nil
}
