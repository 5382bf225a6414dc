package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"offstage"
	"offstage/internal/home"
	"offstage/internal/setup/chromium"
	"offstage/internal/setup/install"
	"offstage/internal/transport/pairing"
)

func installCommand() *cobra.Command {
	options := install.Options{System: chromium.Local()}
	command := &cobra.Command{
		Use:   "install",
		Short: "Set Offstage up for your own browsers",
		Long: `Copies this binary and the extension to OFFSTAGE_HOME, and registers the copy with every
Chrome, Chromium, Edge, Brave, Vivaldi and Opera found. It needs no admin rights.

It ends by printing the two steps that are left to you: loading the extension, and adding
Offstage to your MCP client. To update, run it again, even while the browser is open.`,
		Example: "  offstage install\n  offstage install --user-data-dir ~/work-profile",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			dir, err := home.Default()
			if err != nil {
				return err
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
			_, err = fmt.Fprint(command.OutOrStdout(), summary)
			return err
		},
	}
	command.Flags().StringVar(&options.UserDataDir, "user-data-dir", "",
		"Register only with the browser that is started with this `folder` as its --user-data-dir")
	return command
}

func uninstallCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "uninstall",
		Short: "Remove what install made",
		Long: `Removes the installed binary, the extension's folder, every registration that install made, and any pairing.
Your config.json stays. Afterwards, --browser auto launches a private browser again.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			dir, err := home.Default()
			if err != nil {
				return err
			}
			if err := pairing.Remove(dir); err != nil {
				return err
			}
			summary, err := install.Uninstall(dir)
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(command.OutOrStdout(), summary)
			return err
		},
	}
}
