package links

import (
	"testing"

	"offstage/internal/audit/fetch"
	"offstage/internal/wire"
)

const site = "https://shop.test"

func trailOf(statuses ...int) (t fetch.Trail) {
	for _, status := range statuses {
		t.Hops, t.Status = append(t.Hops, fetch.Hop{URL: site + "/a", Status: status}), status
	}
	return t
}

func (v verdict) word() string {
	if v.isUnsure {
		return v.rule.ID + "?"
	}
	return v.rule.ID
}

func TestTrails(t *testing.T) {
	with := func(t fetch.Trail, change func(*fetch.Trail)) fetch.Trail {
		change(&t)
		return t
	}
	loop := with(trailOf(302, 302), func(t *fetch.Trail) { t.IsLoop = true })
	for i, c := range []struct {
		trail        fetch.Trail
		own, another string
	}{
		{trailOf(200), "", ""},
		{trailOf(302, 200), "", ""},
		{trailOf(308, 200), "redirect-permanent", "redirect-permanent"},
		{trailOf(410), "link-broken", "link-broken"},
		{trailOf(302, 500), "redirect-broken", "redirect-broken"},
		{trailOf(401), "blocked?", "blocked?"},
		{trailOf(301, 403), "blocked?", "blocked?"},
		{trailOf(429), "blocked?", "blocked?"},
		{trailOf(503), "link-broken", "blocked?"},
		{loop, "redirect-loop", "redirect-loop"},
		{with(loop, func(t *fetch.Trail) { t.Cookies = []string{"seen"} }), "redirect-loop", "blocked?"},
		{with(trailOf(302, 200), func(t *fetch.Trail) { t.Hops[1].URL = site + "/login?next=a" }), "blocked?", "blocked?"},
		{with(trailOf(0), func(t *fetch.Trail) { t.Error = "no such host" }), "link-broken", "link-broken"},
		{with(trailOf(0), func(t *fetch.Trail) { t.Error = fetch.Timeout }), "unanswered?", "unanswered?"},
		{with(trailOf(0), func(t *fetch.Trail) { t.Refused = "private" }), "", ""},
	} {
		if own, another := checkTrail(c.trail, false, true).word(), checkTrail(c.trail, false, false).word(); own != c.own || another != c.another {
			t.Errorf("case %d, %v: got %q and %q", i+1, c.trail, own, another)
		}
	}
}

func TestFragmentsInAnotherPage(t *testing.T) {
	for body, want := range map[string]string{
		`<h2 id="café">`: "", `<a name=caf&eacute;>`: "", `<input name="café"><!-- <p id="café"> -->`: "fragment-missing",
		`<script src="app.js"></script>`: "fragment-missing?",
	} {
		page := trailOf(200)
		if page.Body = []byte(body); anchorsOf(page).check(site+"/a#caf%C3%A9").word() != want {
			t.Errorf("%s is not %q", body, want)
		}
	}
	for _, fragment := range []string{"/route", "!/route", "tab=2", ":~:text=apple", "Top"} {
		if v := checkMarkup(wire.Link{Written: "#" + fragment, URL: site + "/#" + fragment, Dangling: true}); v.word() != "" {
			t.Errorf("#%s gave %v", fragment, v)
		}
	}
}

func TestTheLogGivesWholeTrails(t *testing.T) {
	trails := loadedBy(wire.Log{Requests: []wire.Request{
		{Type: "image", URL: "old", Status: 301, Redirect: "new"}, {Type: "image", URL: "new", Status: 404},
		{Type: "image", URL: "round", Status: 302, Redirect: "round"}, {Type: "image", URL: "pending"},
		{Type: "xmlhttprequest", URL: "api", Status: 500},
	}})
	if len(trails) != 2 || trails["old"].String() != "old (301) → new (HTTP 404)" {
		t.Errorf("got %v", trails)
	}
}

func TestAnAddressThatOnlyABrowserCanReadIsUndecided(t *testing.T) {
	c := &checker{client: &fetch.Client{}}
	for address, want := range map[string]bool{"https://shop.test/50%-off": true, "https://shop.test/logout#100%": true, "sms:5550123": false} {
		v, err := c.plan(t.Context(), wire.Link{Written: address, URL: address}, nil)()
		if err != nil || (v.rule == unparsable) != want || v.isUnsure != want {
			t.Errorf("%s: got %+v, %v", address, v, err)
		}
	}
}
