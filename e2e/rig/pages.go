package rig

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

// ServeAs puts a fixed response at a path. headers are names and values in turn.
func ServeAs(site *Site, path string, status int, body string, headers ...string) {
	site.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Add(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

// AnswerWhenClosed answers once the channel is closed.
func AnswerWhenClosed(released <-chan bool) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
		case <-r.Context().Done():
		}
	}
}

// ShopPage is a list of products, each with a link and a button.
func ShopPage(cards int) string {
	var html strings.Builder
	html.WriteString(`<title>Shop</title><input aria-label="Search"><p id="cart">Empty</p><script>var count = 0</script><main>`)
	for n := 1; n <= cards; n++ {
		fmt.Fprintf(&html, `<div><h2>Product %[1]d</h2><p>A line about product %[1]d.</p><a href="/p/%[1]d">Details</a>
			<button onclick="cart.textContent = ++count + ' in the cart'">Add %[1]d</button></div>`, n)
	}
	return html.String()
}

// AccessibleHead begins a page that no rule finds fault with.
const AccessibleHead = `<html lang="en"><title>Shop</title><meta name="viewport" content="width=device-width">`

// BlankImage is the address of an empty picture.
const BlankImage = `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='40' height='40'/%3E`

// ResponsivePage is lime at a width of exactly 390 px.
const ResponsivePage = `<meta name="viewport" content="width=device-width, initial-scale=1">
	<style>body { margin: 0; background: red } @media (width: 390px) { body { background: lime } }</style>`

// MembersSite is a site behind a sign-in. Tests share a browser and cookies ignore ports, so each has its own cookie.
type MembersSite struct {
	*Agent
	Cookie string
}

// NewMembersSite gives the agent's site a sign-in.
func NewMembersSite(t testing.TB, agent *Agent) MembersSite {
	m := MembersSite{agent, "member" + strings.Map(func(r rune) rune { return 'a' + r%26 }, t.Name())}
	m.Site.Serve("/login", AccessibleHead+"Sign in")
	m.Site.Handle("/enter", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: m.Cookie, Value: "1", HttpOnly: true, SameSite: http.SameSiteStrictMode})
		http.Redirect(w, r, "/", http.StatusFound)
	})
	return m
}

// SignIn opens the home page as a member.
func (m MembersSite) SignIn() { m.OK("browser_navigate", Args{"url": m.Site.URL("/enter")}) }

// Serve gives members the body, and sends others to the sign-in.
func (m MembersSite) Serve(path, body string) {
	m.Site.Handle(path, func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie(m.Cookie); err != nil {
			http.Redirect(w, r, "/login", http.StatusFound)
			return
		}
		fmt.Fprint(w, body)
	})
}

// ServePage serves members a page that has a header whose logo lacks its alt text.
func (m MembersSite) ServePage(path, html string) {
	m.Serve(path, `<!doctype html>`+AccessibleHead+`<style>a { display: block; padding: 9px }</style><header><img class="logo" src="`+
		BlankImage+`"></header>`+html)
}
