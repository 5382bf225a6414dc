// Command offstage is the MCP server, the browser's native-messaging relay, and the commands around them.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"offstage"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/files/debuglog"
	"offstage/internal/mcp/shell"
	"offstage/internal/mcp/tools"
	"offstage/internal/setup/launch"
)

// errReported ends a command that has already printed why it failed.
var errReported = errors.New("failed")

func main() {
	if launch.RunSweeper() {
		return
	}
	// The listening is never stopped, since that would add a millisecond to every command.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	var err error
	// Chrome passes a native host the caller's origin, and can pass it nothing else.
	if len(os.Args) > 1 && strings.HasPrefix(os.Args[1], "chrome-extension://") {
		err = runRelay(ctx, os.Args[1])
	} else {
		err = rootCommand(os.Args[1:]).ExecuteContext(ctx)
	}
	debuglog.End()
	if printError(os.Stderr, err); err != nil {
		os.Exit(1)
	}
}

func printError(to io.Writer, err error) {
	if err != nil && !errors.Is(err, errReported) {
		fmt.Fprintln(to, "offstage:", fault.Clip(err.Error()))
	}
}

func rootCommand(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "offstage",
		Short: "Let an AI agent work in background tabs of your own browser",
		Long: `Offstage lets an AI agent work in background tabs of your own, signed-in browser while you keep using it.

Without a command it serves MCP on standard input and output, which is how an MCP client runs it,
or with --http over Streamable HTTP.
Until "offstage install" has been run it works in a private browser of its own.

Every setting below is also a variable (--lease-ms is OFFSTAGE_LEASE_MS) and a key in config.json (leaseMs).`,
		Example: `  offstage demo                           see it work, in a private browser
  offstage install --client claude-code   connect your own browser, and add it to an MCP client
  offstage open localhost:3000            work from a shell`,
		Version:           offstage.Version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
		RunE:              serve,
	}
	config.Bind(root.Flags())
	root.SetArgs(args)
	root.AddGroup(&cobra.Group{ID: verbGroup, Title: "Commands that work in a tab:"})
	// A command costs a little to make, so one that is named is made alone, and a server needs none.
	if len(args) > 0 && args[0] != "call" {
		if named := shell.Verbs(tools.RegistryOfVerb(args[0])); len(named) == 1 {
			root.AddCommand(verbCommand(named[0]))
			return root
		}
		for _, verb := range shell.Verbs(tools.Registry()) {
			root.AddCommand(verbCommand(verb))
		}
	}
	root.AddCommand(installCommand(), uninstallCommand(), doctorCommand(), configCommand(), skillCommand(), logsCommand(), demoCommand())
	root.AddCommand(closeCommand(), callCommand(), toolsCommand(), replCommand(), scriptCommand(), runCommand())
	root.AddCommand(pairCommand(), relayCommand(), residentCommand())
	return root
}
