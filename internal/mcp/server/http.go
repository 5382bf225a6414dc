package server

import (
	"bytes"
	"context"
	"crypto/subtle"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"offstage/internal/fault"
	"offstage/internal/lenient"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage"
)

const (
	// MaxRequest has room for the largest upload, in base64.
	MaxRequest = 80 << 20
	// idleSession is how long a client that neither calls nor says goodbye keeps its agent.
	idleSession = 30 * time.Minute
	// maxHandshake is how much of a request is read to see whether it is one.
	maxHandshake = 1 << 20
)

// Factory makes a server with an agent of its own, and the function that ends that agent.
type Factory func() (server Server, end func())

// HTTP serves Streamable HTTP to programs on this machine. Each token has its own handlers, so no session id is of
// any use with another token.
type HTTP struct {
	clients map[string]*client
	runTest http.Handler
}

// client is the holder of one token. Each of its sessions is an agent, and its requests without one are one more.
type client struct {
	factory             Factory
	sessions, stateless http.Handler

	mu   sync.Mutex
	ends map[*mcp.Server]func()
}

// NewHTTP returns the handler for /mcp, /health and /api/run-test.
func NewHTTP(tokens []string, factory Factory, runTest http.Handler) *HTTP {
	h := &HTTP{clients: map[string]*client{}, runTest: runTest}
	for _, token := range tokens {
		c := &client{factory: factory, ends: map[*mcp.Server]func(){}}
		shared := sync.OnceValue(c.begin)
		c.stateless = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return shared() },
			&mcp.StreamableHTTPOptions{Stateless: true, MaxRequestBodyBytes: MaxRequest, PropagateRequestCancellation: true})
		c.sessions = mcp.NewStreamableHTTPHandler(c.beginSession,
			&mcp.StreamableHTTPOptions{SessionTimeout: idleSession, MaxRequestBodyBytes: MaxRequest})
		h.clients[token] = c
	}
	return h
}

// Listen refuses any address but loopback. A bare port means 127.0.0.1.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = "", address
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if !isLoopback(host) {
		return nil, fmt.Errorf("--http %s is not a loopback address, and whoever reaches it can drive the browser. "+
			"Use 127.0.0.1:%s, and a tunnel from elsewhere", address, port)
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

func (h *HTTP) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A web page cannot leave out its Origin, nor, by rebinding its own name, send a loopback Host. None has our
	// own origin, since we serve no page.
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host || !isLoopback((&url.URL{Host: r.Host}).Hostname()) {
		http.Error(w, "only programs on this machine may connect, and no web page", http.StatusForbidden)
		return
	}
	if r.URL.Path == "/health" {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"status":"ok","version":%q}`+"\n", offstage.Version)
		return
	}
	c := h.clientOf(r)
	switch {
	case c == nil:
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "send the server's token as Authorization: Bearer TOKEN", http.StatusUnauthorized)
	case r.URL.Path == "/api/run-test":
		h.runTest.ServeHTTP(w, r)
	case r.URL.Path != "/mcp":
		http.Error(w, "MCP is served at /mcp", http.StatusNotFound)
	case r.Header.Get("Mcp-Session-Id") != "" || isHandshake(r):
		c.sessions.ServeHTTP(w, r)
	default:
		c.stateless.ServeHTTP(w, r)
	}
}

// Close ends every agent.
func (h *HTTP) Close() {
	for _, c := range h.clients {
		c.mu.Lock()
		servers := slices.Collect(maps.Keys(c.ends))
		c.mu.Unlock()
		for _, server := range servers {
			c.end(server)
		}
	}
}

func (h *HTTP) clientOf(r *http.Request) (found *client) {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	for token, c := range h.clients {
		if subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 && strings.EqualFold(scheme, "Bearer") {
			found = c
		}
	}
	return found
}

func (c *client) begin() *mcp.Server {
	server, end := c.factory()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ends[server.Server] = end
	return server.Server
}

func (c *client) beginSession(r *http.Request) *mcp.Server {
	server := c.begin()
	// Once the handshake's request is over its session exists, unless it was refused.
	context.AfterFunc(r.Context(), fault.Logged(func() {
		for session := range server.Sessions() {
			_ = session.Wait() // However it ends, its agent leaves.
		}
		c.end(server)
	}))
	return server
}

func (c *client) end(server *mcp.Server) {
	c.mu.Lock()
	end, ok := c.ends[server]
	delete(c.ends, server)
	c.mu.Unlock()
	if ok {
		end()
	}
}

// isHandshake looks at the body, and leaves it to be read again.
func isHandshake(r *http.Request) bool {
	start, _ := io.ReadAll(io.LimitReader(r.Body, maxHandshake))
	r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), r.Body))
	var request struct{ Method string }
	return lenient.Unmarshal(start, &request) == nil && request.Method == "initialize"
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}
