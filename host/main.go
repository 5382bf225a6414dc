// Command offstage is the MCP server, the browser's native-messaging relay, and the commands around them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"offstage"
	"offstage/internal/config"
	"offstage/internal/setup/launch"
)

// errReported ends a command that has already printed why it failed.
var errReported = errors.New("failed")

func main() {
	if launch.RunSweeper() {
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	var err error
	// Chrome passes a native host the caller's origin, and can pass it nothing else.
	if len(os.Args) > 1 && strings.HasPrefix(os.Args[1], "chrome-extension://") {
		err = runRelay(ctx, os.Args[1])
	} else {
		err = rootCommand().ExecuteContext(ctx)
	}
	stop()
	if err != nil {
		if !errors.Is(err, errReported) {
			fmt.Fprintln(os.Stderr, "offstage:", err)
		}
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "offstage",
		Short: "Let an AI agent work in background tabs of your own browser",
		Long: `Offstage lets an AI agent work in background tabs of your own, signed-in browser while you keep using it.

Without a command it serves MCP on standard input and output, which is how an MCP client runs it,
or with --http over Streamable HTTP.
Until "offstage install" has been run it works in a private browser of its own.

Every setting below is also a variable (--lease-ms is OFFSTAGE_LEASE_MS) and a key in config.json (leaseMs).`,
		Example: `  offstage demo                  see it work, in a private browser
  offstage install               connect your own browser
  offstage config claude-code    add it to an MCP client`,
		Version:           offstage.Version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
		RunE:              serve,
	}
	config.Bind(root.Flags())
	root.AddCommand(installCommand(), uninstallCommand(), doctorCommand(), configCommand(), demoCommand(), callCommand(), toolsCommand())
	root.AddCommand(replCommand(), scriptCommand(), runCommand(), pairCommand(), relayCommand())
	return root
}
