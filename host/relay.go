package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"offstage/internal/files/debuglog"
	"offstage/internal/home"
	"offstage/internal/setup/install"
	"offstage/internal/transport/relay"
	"offstage/internal/wire"
)

func runRelay(ctx context.Context, origin string) error {
	dir, err := home.OfExecutable()
	if err != nil {
		return err
	}
	// A receipt that cannot be read still admits the extension of this build.
	if receipt, _ := install.ReadReceipt(dir); !slices.Contains(receipt.Origins(), origin) {
		return fmt.Errorf("%s is not the Offstage extension", origin)
	}
	startRelaysLog(dir)
	return relay.ServeNative(ctx, dir, wire.NewStream(os.Stdin, takeStdout()))
}

// startRelaysLog leaves it to each server to say which of its calls are logged.
func startRelaysLog(dir home.Dir) { debuglog.Start(dir, "debug") }
