package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"offstage"
	"offstage/internal/home"
	"offstage/internal/setup/chromium"
	"offstage/internal/setup/clients"
	"offstage/internal/setup/doctor"
	"offstage/internal/setup/install"
	"offstage/internal/timing"
	"offstage/internal/transport/pairing"
)

const (
	// personsTime is for loading the extension by hand.
	personsTime = 5 * time.Minute
	// alarmTime is for an extension that is loaded already. It looks for its relay twice a minute.
	alarmTime = 35 * time.Second
)

func installCommand() *cobra.Command {
	options := install.Options{System: chromium.Local()}
	var names []string
	var waitMs uint32
	command := &cobra.Command{
		Use:   "install",
		Short: "Set Offstage up for your own browsers, and for MCP clients",
		Long: `Copies this binary and the extension to OFFSTAGE_HOME, and registers the copy with every
Chrome, Chromium, Edge, Brave, Vivaldi and Opera found. It needs no admin rights.

It then says how to load the extension, and waits for that to connect. To update, run it again, even while the browser is open.`,
		Example: "  offstage install --client claude-code\n  offstage install --client all --user-data-dir ~/work-profile",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			dir, err := home.Default()
			if err != nil {
				return err
			}
			if options.Clients, err = clients.FilesOf(clients.Local(), names); err != nil {
				return err
			}
			if len(names) > 0 && len(options.Clients) == 0 {
				fmt.Fprintln(command.OutOrStdout(), "No MCP client was found. Name one with --client to add Offstage all the same.")
			}
			if options.Binary, err = os.Executable(); err != nil {
				return err
			}
			if options.Extension, err = offstage.Extension(); err != nil {
				return err
			}
			summary, err := install.Install(dir, options)
			if err != nil {
				return err
			}
			if fmt.Fprint(command.OutOrStdout(), summary); summary.ClientFailures != nil {
				return summary.ClientFailures
			}
			return awaitExtension(command, dir, timing.Ms(int(waitMs)))
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&names, "client", nil, "Also add Offstage to this MCP `client`: "+strings.Join(clients.Names(), ", ")+", or all that are found")
	flags.StringVar(&options.UserDataDir, "user-data-dir", "", "Register only with the browser that is started with this `folder` as its --user-data-dir")
	flags.StringVar(&options.ExtensionID, "extension-id", "", "Also let the extension with this `id` connect, as one from a store has another")
	flags.Uint32Var(&waitMs, "wait-ms", 0, "How long to wait for the extension. Default: 5 minutes in a terminal, and otherwise 35 s if a browser is running")
	return command
}

// awaitExtension does not fail if none connects, since the install is complete.
func awaitExtension(command *cobra.Command, dir home.Dir, limit time.Duration) error {
	ctx, out := command.Context(), command.OutOrStdout()
	switch {
	case command.Flags().Changed("wait-ms"):
	case isTerminal(command):
		limit = personsTime
	case doctor.IsBrowserRunning(ctx, dir):
		limit = alarmTime
	}
	name := doctor.AwaitExtension(ctx, dir, 0)
	if name == "" && limit > 0 {
		fmt.Fprintf(out, "\nWaiting up to %v for the extension to connect. Ctrl+C stops only the waiting.\n", limit)
		name = doctor.AwaitExtension(ctx, dir, limit)
	}
	ending := "The extension has not connected yet. Once it is loaded, `offstage doctor` says whether it has."
	if name != "" {
		ending = "The extension has connected, in " + name + ". An agent can work there now."
	}
	_, err := fmt.Fprintf(out, "\n%s\n", ending)
	return err
}

func uninstallCommand() *cobra.Command {
	var names []string
	command := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove what install made",
		Long: `Removes the installed binary, the extension's folder, every registration and client's entry that install made, any
pairing and the debug log. Your config.json stays. Afterwards, --browser auto launches a private browser again.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			dir, err := home.Default()
			if err != nil {
				return err
			}
			told, err := uninstall(dir, names)
			_, unprinted := fmt.Fprint(command.OutOrStdout(), told)
			return errors.Join(err, unprinted)
		},
	}
	command.Flags().StringSliceVar(&names, "client", nil, "Only take Offstage out of this MCP `client`, or out of all")
	return command
}

func uninstall(dir home.Dir, clientNames []string) (string, error) {
	if len(clientNames) > 0 {
		files, err := clients.FilesOf(clients.Local(), clientNames)
		if err != nil {
			return "", err
		}
		return install.RemoveFromClients(dir, files)
	}
	if err := pairing.Remove(dir); err != nil {
		return "", err
	}
	return install.Uninstall(dir)
}
