package seo

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"offstage/internal/audit/fetch"
	"offstage/internal/audit/findings"
	"offstage/internal/diag/trace"
	"offstage/internal/diag/vitals"
	"offstage/internal/wire"
)

const page = "https://shop.test/fruit"

func answer(status int, body string) *fetch.Trail {
	return &fetch.Trail{Fetched: wire.Fetched{Status: status, Body: []byte(body)}, Hops: []fetch.Hop{{URL: "https://shop.test/file", Status: status}}}
}

func picture(width, height int) *fetch.Trail {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, width, height)))
	return answer(http.StatusOK, data.String())
}

// sound is the correct twin of every case.
func sound() facts {
	address, _ := url.Parse(page + "?sort=price")
	return facts{
		address: address, crawler: DefaultCrawler, status: http.StatusOK, header: http.Header{},
		robots: *answer(http.StatusOK, "User-agent: *\nDisallow: /admin"), image: picture(200, 200),
		Markup: wire.Markup{
			Titles: []string{"Fresh fruit"}, Language: "pt-BR", Canonicals: []wire.Canonical{{Written: page, URL: page}},
			Headings: []wire.Heading{{Level: 1, Text: "Fruit"}, {Level: 2, Text: "Apples"}}, Images: 1,
			Metas: map[string][]string{
				"description": {strings.Repeat("Fruit. ", 9)}, "viewport": {"width=device-width"},
				"og:title": {"Fruit"}, "og:description": {"Fruit"}, "og:image": {page + ".png"}, "twitter:card": {"summary"},
			},
		},
	}
}

func meta(name string, values ...string) func(*facts) {
	return func(f *facts) { f.Metas[name] = values }
}
func header(name, value string) func(*facts) { return func(f *facts) { f.header.Add(name, value) } }
func robotsTxt(status int, body string) func(*facts) {
	return func(f *facts) { f.robots = *answer(status, body) }
}
func canonical(c wire.Canonical) func(*facts) { return func(f *facts) { f.Canonicals[0] = c } }
func heading(level int, text string) func(*facts) {
	return func(f *facts) { f.Headings = append(f.Headings, wire.Heading{Level: level, Text: text}) }
}
func linked(members string) func(*facts) {
	return func(f *facts) { f.LinkedData = []string{`{"@context": "https://schema.org", ` + members + `}`} }
}

func outcome(report *findings.Report) string {
	words := report.Rules()
	for _, finding := range report.Undecided {
		words = append(words, finding.ID+"?")
	}
	if report.Gaps != nil {
		words = append(words, "gap")
	}
	return strings.Join(words, " ")
}

func TestEachChangeTripsOneRuleOrNone(t *testing.T) {
	var animated bytes.Buffer
	_ = gif.Encode(&animated, image.NewGray(image.Rect(0, 0, 200, 200)), nil)
	for want, changes := range map[string][]func(*facts){
		"": {
			func(*facts) {}, meta("robots", "index, max-image-preview:none"), meta("bingbot", "noindex"), header("X-Robots-Tag", "bingbot: noarchive, noindex"),
			robotsTxt(404, ""), robotsTxt(403, "User-agent: *\nDisallow: /"), header("Link", "<"+page+`>; rel="canonical"`), heading(2, "Pears"),
			canonical(wire.Canonical{Written: "https://live.test/fruit/", URL: "https://live.test/fruit/"}), meta("viewport", "initial-scale=1"),
			func(f *facts) { f.Titles[0] = "新鮮な果物屋" }, func(f *facts) { f.image = answer(200, animated.String()) },
			linked(`"@type": "Person"`), linked(`"@type": "Product", "name": "A", "image": "a.png", "offers": [{"price": 0}, {"@id": "#offer"}]`),
		},
		"status": {func(f *facts) { f.status = 404 }},
		"noindex": {
			meta("robots", "index", "NOINDEX,follow"), meta("googlebot", "none"), header("X-Robots-Tag", "max-snippet: 9, noindex"),
		},
		"nofollow":           {meta("robots", "nofollow")},
		"robots-disallowed":  {robotsTxt(200, "User-agent: googlebot\nDisallow: /*?sort")},
		"robots-unreachable": {robotsTxt(503, ""), robotsTxt(429, ""), func(f *facts) { f.robots.Error = fetch.Timeout }},
		"robots-unreadable":  {robotsTxt(200, "<!doctype html>"), robotsTxt(200, "\xff\xfe#\x00"), func(f *facts) { f.robots.Cut = true }},
		"canonical-missing":  {func(f *facts) { f.Canonicals = nil }},
		"canonical-invalid": {
			canonical(wire.Canonical{}), canonical(wire.Canonical{URL: page, InBody: true}), header("Link", "</other>; rel=canonical"),
		},
		"canonical-relative":   {canonical(wire.Canonical{Written: "/fruit", URL: page})},
		"canonical-elsewhere?": {canonical(wire.Canonical{URL: "https://shop.test/"})},
		"title-missing":        {func(f *facts) { f.Titles = nil }, func(f *facts) { f.Titles[0] = "" }},
		"description-missing":  {meta("description")},
		"text-length":          {meta("description", "Fruit"), func(f *facts) { f.Titles[0] = strings.Repeat("a", 61) }},
		"text-repeated":        {func(f *facts) { f.Titles = append(f.Titles, "App") }},
		"language": {
			func(f *facts) { f.Language = "" }, func(f *facts) { f.Language = "en_US" }, func(f *facts) { f.Language = "english" },
		},
		"viewport":          {meta("viewport"), meta("viewport", "width=1024, initial-scale=1")},
		"h1-missing":        {func(f *facts) { f.Headings = f.Headings[1:] }},
		"heading-outline":   {heading(1, "Again"), heading(4, "Deep"), heading(2, "")},
		"alt-missing":       {func(f *facts) { f.WithoutAlt = []int{1} }},
		"card-incomplete":   {meta("og:title"), meta("twitter:card", "large"), meta("og:image", "/card.png")},
		"card-image-broken": {func(f *facts) { f.image = answer(404, "") }, func(f *facts) { f.image = answer(200, "<svg>") }},
		"card-image-size":   {func(f *facts) { f.image = picture(1200, 199) }, func(f *facts) { f.image.Cut = true }},
		"jsonld-invalid":    {linked(`"name": "A",`), linked(`"name": "A"`), func(f *facts) { f.LinkedData = []string{""} }},
		"jsonld-required": {
			linked(`"@type": "https://schema.org/Restaurant", "name": "A", "address": " "`), linked(`"@graph": [{"@type": ["Thing", "Event"]}]`),
			linked(`"@type": "Product", "name": "A", "offers": {"priceCurrency": "EUR"}`),
		},
		"jsonld-recommended": {linked(`"@type": "BlogPosting", "headline": "A"`)},
		"gap": {
			func(f *facts) { f.status = 0 }, func(f *facts) { f.robots.Refused = "policy" },
			func(f *facts) { f.image.Error = fetch.Timeout },
		},
	} {
		for i, change := range changes {
			f := sound()
			if change(&f); outcome(f.check()) != want {
				t.Errorf("case %d of %q gave %q", i+1, want, outcome(f.check()))
			}
		}
	}
}

func TestLabVitals(t *testing.T) {
	for want, vital := range map[string]vitals.Vital{
		"": vitals.Rate(vitals.LCP, 2500, ""), "vitals": vitals.Rate(vitals.CLS, 0.2, ""),
		"gap": vitals.Unmeasured(vitals.LCP, "nothing was painted"),
	} {
		report := &findings.Report{}
		if checkLoad(report, trace.Report{Vitals: []vitals.Vital{vital, vitals.Unmeasured(vitals.INP, "")}}, nil); outcome(report) != want {
			t.Errorf("%v gave %q", vital, outcome(report))
		}
	}
}
