package fetch

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"offstage/internal/origin"
)

// client is for a page elsewhere, so that every request is the server's own.
func client(t *testing.T, isLocal bool) *Client {
	c := newClient("https://page.test", isLocal)
	t.Cleanup(c.Close)
	return c
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestAPublicPageReachesNoPrivateAddress(t *testing.T) {
	site := serve(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was requested", r.Host) })
	for _, address := range []string{site, strings.Replace(site, "127.0.0.1", "localhost", 1), strings.Replace(site, "127.0.0.1", "[::ffff:127.0.0.1]", 1)} {
		if trail, _ := client(t, false).Get(t.Context(), address, 0); !strings.Contains(trail.Refused, "private") {
			t.Errorf("got %v", trail)
		}
	}
}

func TestWhichAddressesAreForbidden(t *testing.T) {
	for address, want := range map[string][2]bool{
		"192.0.2.1": {}, "2001:db8::1": {}, "10.1.2.3": {true}, "100.64.0.1": {true}, "0.0.0.0": {true}, "fd00::1": {true},
		"64:ff9b::a00:1": {true}, "169.254.1.1": {true, true}, "::ffff:169.254.1.1": {true, true},
	} {
		parsed := netip.MustParseAddr(address)
		if got := [2]bool{(&outside{}).forbids(parsed), (&outside{isLocal: true}).forbids(parsed)}; got != want {
			t.Errorf("%s, for a public and a local page: got %v", address, got)
		}
	}
}

func TestEveryHopIsJudged(t *testing.T) {
	blocked := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the blocked site was requested") })
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if to, ok := map[string]string{"/out": blocked, "/loop": "/loop", "/moved": "/here", "/app": "app://open"}[r.URL.Path]; ok {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		_, _ = w.Write([]byte("body"))
	})
	c := client(t, true)
	c.policy, _ = origin.Parse(nil, []string{blocked})
	for path, want := range map[string]string{"/out": "policy forbids", "/loop": "never end", "/moved": "/here (HTTP 200)", "/app": "not an http"} {
		if trail, _ := c.Get(t.Context(), site+path, 2); !strings.Contains(trail.String(), want) || trail.IsOK() != (string(trail.Body) == "bo" && trail.Cut) {
			t.Errorf("%s: got %v", path, trail)
		}
	}
}

func TestAHostGetsFewRequestsAtOnceAndNoneAfter429(t *testing.T) {
	var requests atomic.Int32
	full := make(chan struct{})
	site := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == otherLanes {
			close(full)
		}
		<-full
		w.WriteHeader(http.StatusTooManyRequests)
	})
	c := client(t, true)
	var asking sync.WaitGroup
	for range 20 {
		asking.Go(func() { _, _ = c.Head(t.Context(), site) })
	}
	if asking.Wait(); requests.Load() != otherLanes {
		t.Errorf("it got %d requests", requests.Load())
	}
}

func TestAProxyCarriesAllButLoopback(t *testing.T) {
	proxy := &url.URL{Scheme: "http", Host: "localhost:3128"}
	for address, want := range map[string]*url.URL{
		"https://shop.test/": proxy, "http://localhost.test/": proxy, "http://app.localhost/": nil, "http://127.0.0.2/": nil, "http://[::1]:80/": nil,
	} {
		if got, err := through(proxy)(httptest.NewRequest(http.MethodGet, address, nil)); err != nil || got != want {
			t.Errorf("%s: got %v, %v", address, got, err)
		}
	}
}

func TestAProxyThatIsDownBreaksNoLink(t *testing.T) {
	site, down := serve(t, func(http.ResponseWriter, *http.Request) {}), httptest.NewServer(nil)
	down.Close()
	for _, scheme := range []string{"http", "socks5"} {
		c := client(t, true)
		c.outside.Proxy = http.ProxyURL(&url.URL{Scheme: scheme, Host: down.Listener.Addr().String()})
		if trail, _ := c.Check(t.Context(), site); !trail.IsUnanswered() {
			t.Errorf("%s: got %v", scheme, trail)
		}
	}
}
