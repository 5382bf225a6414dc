package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"offstage/internal/home"
	"offstage/internal/setup/clients"
)

func configCommand() *cobra.Command {
	names := strings.Join(clients.Names(), ", ")
	return &cobra.Command{
		Use:   "config CLIENT",
		Short: "Print the entry that adds Offstage to an MCP client",
		Long: `Prints the entry on stdout, and where to put it on stderr. It changes no file.
The entry starts the installed binary or, before an install, this one.

Clients: ` + names + ".",
		Example:   "  offstage config cursor",
		ValidArgs: clients.Names(),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return fmt.Errorf("name a client: %s", names)
			}
			binary, err := serverBinary()
			if err != nil {
				return err
			}
			entry, err := clients.For(strings.Join(args, " "), runtime.GOOS, binary)
			if err != nil {
				return err
			}
			fmt.Fprintln(command.ErrOrStderr(), entry.Where)
			_, err = fmt.Fprintln(command.OutOrStdout(), entry.Text)
			return err
		},
	}
}

// serverBinary prefers the installed copy, which outlives the checkout and matches the installed extension.
func serverBinary() (string, error) {
	if dir, err := home.Default(); err == nil && dir.Installed() {
		return dir.Binary(), nil
	}
	return os.Executable()
}
