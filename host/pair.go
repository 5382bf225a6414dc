package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"offstage"
	"offstage/internal/home"
	"offstage/internal/setup/install"
	"offstage/internal/transport/pairing"
	"offstage/internal/transport/relay"
)

func pairCommand() *cobra.Command {
	var port uint16
	var renew, off bool
	cmd := &cobra.Command{
		Use:   "pair",
		Short: "Link a browser by websocket, where native messaging cannot reach",
		Long: `Turns on a websocket link for a browser in a Snap or Flatpak, outside WSL or a container, or at the far end of an
SSH tunnel, and prints the code to enter in the extension's popup. The link listens on 127.0.0.1 only, and only while
a paired browser is connected or an agent is looking for one. Run it again to see the same code.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := home.Default()
			if err != nil {
				return err
			}
			if off {
				fmt.Fprintln(cmd.OutOrStdout(), "The websocket link is off, and its code no longer works. Press Unpair in the popup too.")
				return pairing.Remove(dir)
			}
			paired, err := pairing.Load(dir)
			if renew || err == nil && (paired == nil || port != 0 && int(port) != paired.Port) {
				paired, err = pairing.Create(dir, int(port))
			}
			if err != nil {
				return err
			}
			if err := placeExtension(dir); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), pairingSteps, dir.Extension(), pairing.Code(*paired), paired.Port)
			return nil
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 0, "The port to listen on, instead of any free one")
	cmd.Flags().BoolVar(&renew, "new", false, "Make a new code; the old one stops working")
	cmd.Flags().BoolVar(&off, "off", false, "Turn the link off")
	cmd.MarkFlagsMutuallyExclusive("off", "new")
	return cmd
}

const pairingSteps = `1. If the extension is not loaded yet, copy this folder to where the browser can read it, and load it unpacked
   at chrome://extensions:

     %s

2. Open Offstage's popup, and under "Name and pairing" enter this code. Keep it as you would a password.

     %s

The browser must reach this machine at 127.0.0.1:%d. Over SSH or from a container, forward that same port.
`

func placeExtension(dir home.Dir) error {
	if _, err := os.Stat(dir.Extension()); err == nil && dir.Installed() {
		return nil
	}
	extension, err := offstage.Extension()
	if err != nil {
		return err
	}
	return install.PlaceExtension(extension, dir)
}

// relayCommand is how a server starts the paired relay.
func relayCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "relay",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := home.Default()
			if err != nil {
				return err
			}
			startRelaysLog(dir)
			return relay.ServePaired(cmd.Context(), dir)
		},
	}
}
