package storage

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/origin"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// Attributes are those of a cookie that a call may choose. What it leaves out stays as it is in a cookie that exists.
type Attributes struct {
	Path     string `json:"path,omitzero" help:"Default: / for set, and any path for delete"`
	MaxAgeMs int    `json:"maxAgeMs,omitzero" range:"1000,34560000000" help:"Its lifetime. A new cookie without one ends with the browser"`
	HTTPOnly *bool  `json:"httpOnly,omitzero" help:"Hide it from the page's scripts"`
	Secure   *bool  `json:"secure,omitzero" help:"Send it only over secure connections"`
	SameSite string `json:"sameSite,omitzero" enum:"Strict,Lax,None" help:"Whether requests from other sites carry it"`
}

func cookiesOf(ctx context.Context, tab *browser.Tab) ([]wire.Cookie, error) {
	cookies, err := wire.Cookies.On(ctx, tab, wire.None{})
	slices.SortFunc(cookies, func(a, b wire.Cookie) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Domain, b.Domain))
	})
	return cookies, err
}

// named returns the cookies with that name, on that path or, for "", on any.
func named(ctx context.Context, tab *browser.Tab, name, path string) ([]wire.Cookie, error) {
	cookies, err := cookiesOf(ctx, tab)
	return slices.DeleteFunc(cookies, func(c wire.Cookie) bool { return c.Name != name || path != "" && c.Path != path }), err
}

func hostOf(tab *browser.Tab) string {
	address, err := origin.URL(tab.Info().URL)
	if err != nil {
		return ""
	}
	if host := address.Hostname(); strings.Contains(host, ":") {
		return "[" + host + "]"
	}
	return address.Hostname()
}

// Cookies lists those that the tab's host gets.
func Cookies(ctx context.Context, tab *browser.Tab, view View) (Listing, error) {
	cookies, err := cookiesOf(ctx, tab)
	if err != nil {
		return Listing{}, err
	}
	var entries []Entry
	for _, cookie := range cookies {
		entries = append(entries, view.entry(cookie.Name, cookie.Value, ", "+describe(cookie)))
	}
	return view.list(entries, "cookie", "for "+hostOf(tab))
}

func describe(c wire.Cookie) string {
	facts := []string{reply.Unbroken(c.Domain+c.Path, 200), "until the browser closes"}
	if c.Expires >= 0 {
		facts[1] = "until " + time.Unix(int64(c.Expires), 0).UTC().Format(time.RFC3339)
	}
	flag := func(is bool, name string) {
		if is {
			facts = append(facts, name)
		}
	}
	flag(c.HTTPOnly, "httpOnly")
	flag(c.Secure, "secure")
	flag(c.PartitionKey != "", "partitioned")
	return strings.Join(append(facts, "sameSite "+c.SameSite), ", ")
}

// SetCookie changes the cookie with that name and path, or makes one for the tab's host.
func SetCookie(ctx context.Context, tab *browser.Tab, name, value string, a Attributes) (reply.Message, error) {
	cookie := wire.Cookie{Name: name, Domain: hostOf(tab), Path: cmp.Or(a.Path, "/"), Expires: -1}
	existing, err := named(ctx, tab, name, cookie.Path)
	if err != nil {
		return "", err
	}
	if len(existing) > 0 {
		cookie = existing[0]
	}
	cookie.Value, cookie.SameSite = value, cmp.Or(a.SameSite, cookie.SameSite)
	cookie.HTTPOnly, cookie.Secure = *cmp.Or(a.HTTPOnly, &cookie.HTTPOnly), *cmp.Or(a.Secure, &cookie.Secure)
	if a.MaxAgeMs > 0 {
		cookie.Expires = float64(time.Now().Add(timing.Ms(a.MaxAgeMs)).Unix())
	}
	if _, err := wire.SetCookie.On(ctx, tab, cookie); err != nil {
		return "", err
	}
	now, err := named(ctx, tab, name, cookie.Path)
	if i := slices.IndexFunc(now, func(c wire.Cookie) bool { return c.Value == value }); i >= 0 {
		return reply.Say("Set cookie %s [%s].", reply.Quote(name, 200), describe(now[i])), nil
	}
	return "", cmp.Or(err, fault.New(fault.PartlyDone, "Chrome took the cookie, but does not hold it as it was given. "+
		"List the cookies to see what it holds."))
}

// DeleteCookie removes the cookies with that name, on that path or, for "", on any.
func DeleteCookie(ctx context.Context, tab *browser.Tab, name, path string) (reply.Message, error) {
	cookies, err := named(ctx, tab, name, path)
	if err == nil && len(cookies) == 0 {
		err = fault.New(fault.NotFound, "there is no cookie %s for %s%s. The action get lists those that there are.",
			reply.Quote(name, 200), hostOf(tab), path)
	}
	for _, cookie := range cookies {
		if err == nil {
			_, err = wire.DeleteCookie.On(ctx, tab, cookie)
		}
	}
	if err != nil {
		return "", err
	}
	left, err := named(ctx, tab, name, path)
	if len(left) > 0 {
		err = fault.New(fault.PartlyDone, "a cookie %s is still there; the page may have set it again. List the cookies to see.",
			reply.Quote(name, 200))
	}
	return reply.Say("Deleted %s named %s.", reply.Count(len(cookies), "cookie"), reply.Quote(name, 200)), err
}
