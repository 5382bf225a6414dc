package rig

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// preamble gives every page hit(name). The request is synchronous, so the site knows of a hit before the handler
// that made it returns, and WasHit need not wait.
const preamble = `<!doctype html><meta charset="utf-8"><script>
	function hit(name) {
		const request = new XMLHttpRequest();
		request.open("POST", "/hit", false);
		request.send(name);
	}
</script>`

// Site is a web server on loopback with two names, which Chromium treats as different sites.
type Site struct {
	t      testing.TB
	server *httptest.Server

	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	hits     []string
}

// NewSite starts a site for one test.
func NewSite(t testing.TB) *Site {
	s := newSite()
	s.t = t
	t.Cleanup(s.close)
	return s
}

func newSite() *Site {
	s := &Site{handlers: map[string]http.HandlerFunc{}}
	s.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		handler, ok := s.handlers[r.URL.Path]
		s.mu.Unlock()
		if !ok {
			handler = http.NotFound
		}
		handler(w, r)
	}))
	s.Handle("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	s.Handle("/hit", func(_ http.ResponseWriter, r *http.Request) {
		name, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.hits = append(s.hits, string(name))
	})
	return s
}

// URL is the address of a path.
func (s *Site) URL(path string) string { return s.server.URL + path }

// OtherURL is the address of a path under the site's second name.
func (s *Site) OtherURL(path string) string {
	return strings.Replace(s.URL(path), "127.0.0.1", "localhost", 1)
}

// Serve puts a page at a path. In its HTML, {{site}} and {{other}} stand for the site's two origins.
func (s *Site) Serve(path, html string) {
	html = strings.NewReplacer("{{site}}", s.URL(""), "{{other}}", s.OtherURL("")).Replace(html)
	s.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, preamble+html)
	})
}

// Handle puts a handler at a path.
func (s *Site) Handle(path string, handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handlers[path] = handler
}

// Hits returns the names that pages have passed to hit, in order.
func (s *Site) Hits() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.hits)
}

// WasHit checks that these are all the hits so far, in this order. With no names it checks that there were none.
func (s *Site) WasHit(names ...string) {
	s.t.Helper()
	if hits := s.Hits(); !slices.Equal(hits, names) {
		s.t.Fatalf("the page's hits are %q, not %q", hits, names)
	}
}

func (s *Site) close() {
	// A handler that never ends waits for its connection to close.
	_ = s.server.Config.Close()
	s.server.Close()
}

var portsGiven atomic.Int32

// FreePort is for a server that must be told its port. It lies below those that the system hands out, so no other
// test's listener or connection takes it in the meantime.
func FreePort(t testing.TB) int {
	for range 100 {
		port := 20_000 + os.Getpid()%100*100 + int(portsGiven.Add(1))%100
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			Must(t, listener.Close())
			return port
		}
	}
	t.Fatal("no port is free")
	return 0
}
