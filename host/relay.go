package main

import (
	"context"
	"fmt"
	"os"

	"offstage"
	"offstage/internal/home"
	"offstage/internal/transport/relay"
	"offstage/internal/wire"
)

func runRelay(ctx context.Context, origin string) error {
	if origin != offstage.ExtensionOrigin+"/" {
		return fmt.Errorf("%s is not the Offstage extension", origin)
	}
	dir, err := home.OfExecutable()
	if err != nil {
		return err
	}
	return relay.ServeNative(ctx, dir, wire.NewStream(os.Stdin, takeStdout()))
}
