package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"offstage/internal/mcp/server"
	"offstage/internal/testrun/replay"
)

const minToken = 16

func serveHTTP(ctx context.Context, env environment, log io.Writer) error {
	tokens := env.settings.Token
	for _, token := range tokens {
		if len(token) < minToken {
			return fmt.Errorf("a --token has %d characters, which could be guessed. Give at least %d, or none to have one made", len(token), minToken)
		}
	}
	listener, err := server.Listen(env.settings.HTTP)
	if err != nil {
		return err
	}
	fmt.Fprintf(log, "Serving MCP at http://%s/mcp\n", listener.Addr())
	if len(tokens) == 0 {
		tokens = []string{rand.Text()}
		fmt.Fprintf(log, "Clients must send the header  Authorization: Bearer %s\n", tokens[0])
	}
	handler := server.NewHTTP(tokens, env.newServer, replay.Handler(env.newReplayAgent, env.settings.MaxSessions))
	defer handler.Close()
	site := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = site.Close() })
	if err := site.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
