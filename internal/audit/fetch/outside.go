package fetch

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"

	"offstage"
	"offstage/internal/fault"
	"offstage/internal/origin"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

var (
	errPrivate = errors.New("it is a private address, which this page may not have fetched")
	// Besides those that netip knows: "this network" and carrier-grade NAT.
	alsoPrivate = []netip.Prefix{netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10")}
	nat64       = netip.MustParsePrefix("64:ff9b::/96")
)

// outside makes the server's own requests. An address is judged as it is dialled, after its name has been resolved,
// so no answer from DNS can slip between the check and the connection.
type outside struct {
	*http.Transport
	isLocal bool
}

type proxiedKey struct{}

func newOutside(isLocal bool) *outside {
	o := &outside{isLocal: isLocal}
	dialer := net.Dialer{ControlContext: func(ctx context.Context, _, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); ctx.Value(proxiedKey{}) == nil && (err != nil || o.forbids(to.Addr())) {
			return errPrivate
		}
		return nil
	}}
	o.Transport = &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: dialer.DialContext, ForceAttemptHTTP2: true}
	return o
}

// through sends requests the way that Chrome does with that proxy: all but those for loopback.
func through(proxy *url.URL) func(*http.Request) (*url.URL, error) {
	return func(request *http.Request) (*url.URL, error) {
		host := request.URL.Hostname()
		switch address, _ := netip.ParseAddr(host); {
		case isLocalhost(host) || address.IsLoopback():
			return nil, nil
		case proxy.Scheme == "socks4":
			return nil, errors.New("only the browser can use a socks4 proxy")
		}
		return proxy, nil
	}
}

func isLocalhost(host string) bool { return strings.HasSuffix("."+host, ".localhost") }

// forbids keeps even a local page from link-local addresses, where a cloud machine's credentials are.
func (o *outside) forbids(address netip.Addr) bool {
	return address.Unmap().IsLinkLocalUnicast() || !o.isLocal && isPrivate(address)
}

func isPrivate(address netip.Addr) bool {
	if bytes := address.As16(); nat64.Contains(address) {
		address = netip.AddrFrom4([4]byte(bytes[12:]))
	}
	address = address.Unmap()
	return !address.IsGlobalUnicast() || address.IsPrivate() || slices.ContainsFunc(alsoPrivate, func(p netip.Prefix) bool { return p.Contains(address) })
}

// isLocal reports whether a page is on a private network, both by its name and by where the browser got it from.
func isLocal(ctx context.Context, tab wire.Caller, page string) bool {
	parsed, err := origin.URL(page)
	if err != nil {
		return false
	}
	isPublic := func(address netip.Addr) bool { return !isPrivate(address) }
	if addresses := resolve(ctx, parsed.Hostname()); len(addresses) == 0 || slices.ContainsFunc(addresses, isPublic) {
		return false
	}
	log, err := wire.ReadLog.On(ctx, tab, wire.LogQuery{Requests: true, Exchanges: true})
	return err == nil && !slices.ContainsFunc(log.Requests, func(r wire.Request) bool {
		if r.Type != "main_frame" || r.Exchange == nil || r.Redirect != "" {
			return false
		}
		from, err := netip.ParseAddr(r.Exchange.Address)
		return err == nil && isPublic(from)
	})
}

func resolve(ctx context.Context, host string) []netip.Addr {
	if isLocalhost(host) {
		return []netip.Addr{netip.IPv6Loopback()}
	}
	addresses, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", host) // A name that does not resolve has none.
	return addresses
}

func (o *outside) fetch(ctx context.Context, asked wire.Fetching) (fetched wire.Fetched, refused string) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	response, err := o.send(ctx, asked)
	if err == nil {
		defer response.Body.Close()
		fetched, err = read(response, asked.Limit)
	}
	switch {
	case errors.Is(err, errPrivate):
		return fetched, errPrivate.Error()
	case err != nil:
		fetched.Error = explain(err)
	}
	return fetched, ""
}

func (o *outside) send(ctx context.Context, asked wire.Fetching) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, asked.Method, asked.URL, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "Mozilla/5.0 (compatible; Offstage/"+offstage.Version+")")
	request.Header.Set("Accept", "text/html,*/*;q=0.8")
	// A proxy does the dialling, so there the name is judged instead, and the proxy itself may be private.
	if proxy, _ := o.Proxy(request); proxy != nil {
		if slices.ContainsFunc(resolve(ctx, request.URL.Hostname()), o.forbids) {
			return nil, errPrivate
		}
		request = request.WithContext(context.WithValue(ctx, proxiedKey{}, true))
	}
	return o.RoundTrip(request)
}

func read(response *http.Response, limit int) (fetched wire.Fetched, err error) {
	fetched = wire.Fetched{Status: response.StatusCode, Type: response.Header.Get("Content-Type")}
	for _, cookie := range response.Cookies() {
		fetched.Cookies = append(fetched.Cookies, cookie.Name)
	}
	if to, err := response.Location(); err == nil && response.StatusCode/100 == 3 {
		to.Fragment, to.RawFragment = "", ""
		fetched.Location = to.String()
		return fetched, nil
	}
	if limit > 0 {
		fetched.Body, err = io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
		fetched.Body, fetched.Cut = fetched.Body[:min(len(fetched.Body), limit)], len(fetched.Body) > limit
	}
	return fetched, err
}

// Errors that say for certain that nothing is there.
const (
	noSuchHost        = "no such host"
	refusedConnection = "the connection was refused"
)

func explain(err error) string {
	lookup, isLookup := errors.AsType[*net.DNSError](err)
	network, isNetwork := errors.AsType[*net.OpError](err)
	switch {
	case isNetwork && (network.Op == "proxyconnect" || network.Op == "socks connect"):
		return "the proxy did not connect" // That says nothing of the address.
	case isLookup && lookup.IsNotFound:
		return noSuchHost
	case errors.Is(err, context.DeadlineExceeded):
		return Timeout
	case fault.IsRefusedConnection(err):
		return refusedConnection
	}
	return reply.Quote(err.Error(), 160)
}
