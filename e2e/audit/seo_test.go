package audit

import (
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// findable has a script write all that a crawler looks for, as an app's does.
const findable = `<html lang="en"><head><meta name="viewport" content="width=device-width, initial-scale=1"></head><script>
	document.title = "Fresh fruit, delivered";
	const about = "Order apples, cherries and more, and have them at your door within the hour.";
	document.head.insertAdjacentHTML("beforeend", ` + "`" + `<link rel="canonical" href="{{site}}/"><meta name="description" content="${about}">
		<meta property="og:title" content="Fruit"><meta property="og:description" content="${about}"><meta property="og:image" content="{{site}}/card.png">
		<meta name="twitter:card" content="summary"><script type="application/ld+json">
		{"@context": "https://schema.org", "@type": "Store", "name": "Fruit", "address": "1 Main Street"}<\/script>` + "`" + `);
</script>`

func servePNG(site *rig.Site, path string, width, height int) {
	site.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		_ = png.Encode(w, image.NewGray(image.Rect(0, 0, width, height)))
	})
}

func TestSEOReadsHeadersRobotsAndTheShareImage(t *testing.T) {
	m := rig.NewMembersSite(t, rig.Begin(t))
	m.Serve("/card.png", "Only for members")
	m.Site.Handle("/robots.txt", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "User-agent: *\nDisallow: /\n\nUser-agent: bingbot\nDisallow: /admin\n")
	})
	m.Site.Serve("/", findable)
	m.Site.Handle("/routed", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("X-Robots-Tag", "nofollow") })
	m.Site.Handle("/draft", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Robots-Tag", "googlebot: noindex")
		fmt.Fprintf(w, `<!doctype html><meta property="og:image" content="%s"><svg><title>Icon</title></svg><h2>Draft</h2><h4 id="deep">Deep</h4>
			<img id="hero" src="%s"><img alt="" src="%[2]s"><script type="application/ld+json">{"name": 1,}</script>`,
			m.Site.OtherURL("/icon.png"), rig.BlankImage)
	})
	servePNG(m.Site, "/icon.png", 40, 40)
	m.SignIn()
	m.OK("audit_seo", args{"userAgent": "bingbot"}, "2 findings", "(h1-missing)", "(card-image-broken)", `title "Fresh fruit, delivered"`,
		"lets bingbot in", "JSON-LD Store")
	m.Page.Eval(`history.pushState(null, "", "/routed")`)
	m.OK("audit_seo", nil, `X-Robots-Tag is "nofollow"`)

	m.OK("browser_navigate", args{"url": m.Site.URL("/draft")})
	reply := m.OK("audit_seo", nil, `X-Robots-Tag is "googlebot: noindex"`, `line 2, "Disallow: /", in the group for *`, "(title-missing)",
		"(alt-missing)\n  - #1 img [ref=",
		`at "#deep": an h4 after an h2`, "is 40×40", "block 1, line 1")
	if len(reply.Images) != 2 {
		t.Errorf("there are %d pictures, not the page and its share image", len(reply.Images))
	}
	m.Fails("audit_seo", args{"userAgent": "Mozilla/5.0 (compatible; Googlebot/2.1)"}, "BAD_ARGS", "crawler's name")
}

func TestRealComponentsRaiseNoFalseAlarm(t *testing.T) {
	agent := rig.Begin(t)
	servePNG(agent.Site, "/card.png", 1200, 630)
	agent.VisitApp("mui")
	agent.Site.Serve("/about", `<h1 id="team">Team</h1>`)
	agent.Visit(strings.Replace(findable, "</head>", "<style>a { padding: 9px }</style></head>", 1) +
		`<h1>Fruit</h1><div id="app"></div><script src="/mui.js"></script>
		<p><a href="/about#team">Our team</a> <a href="#app">Order</a> <a href="mailto:shop@example.test">Write</a>`)
	agent.OK("audit_seo", nil, "no findings.", "share image 1200×630")
	agent.OK("audit_links", nil, "no findings.", "1 of 1 address")
	agent.OK("audit_accessibility", args{"checks": []string{"screenReader", "keyboard"}}, "no findings.", "Tab reached 7 stops")
}
