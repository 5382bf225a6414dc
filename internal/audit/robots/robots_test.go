package robots

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func allows(file File, agent, path string) bool {
	address, _ := url.Parse("https://site.test" + path)
	return file.Decide(agent, address).Allowed
}

func TestTheLongestRuleWins(t *testing.T) {
	for _, c := range []struct{ rules, allowed, forbidden string }{
		{"Disallow: /\nAllow: /public/", "/public/a /robots.txt", "/ /public"},
		{"Allow: /\nDisallow: /admin", "/ /Admin", "/admin /administer"},
		{"Disallow: /page\nAllow: /page", "/page", ""},
		{"Disallow:", "/", ""},
		{"Disallow: /*.gif$", "/a.gif?b /a.gifs", "/a.gif /a/b.gif.gif"},
		{"Disallow: /*?", "/a", "/a?b=c"},
		{"Disallow: /\nAllow: /$", "/", "/a"},
		{"Allow: /page\nDisallow: /*.htm", "/page", "/page.htm"},
		{"Disallow: /a*b*c", "/acb", "/abc /a-b-c-d"},
		{"Disallow: /ツ\nDisallow: /%62az\nDisallow: /a%2fb", "/a/b", "/%E3%83%84 /%e3%83%84 /baz /a%2Fb"},
		{"Disallow: /file-%2A.html\nDisallow: /cost-%24", "/file-a.html", "/file-*.html /cost-$"},
	} {
		file := Parse([]byte("User-agent: *\n" + c.rules))
		for _, path := range strings.Fields(c.allowed + " " + c.forbidden) {
			if allows(file, "Googlebot", path) != slices.Contains(strings.Fields(c.allowed), path) {
				t.Errorf("%q is wrong about %s", c.rules, path)
			}
		}
	}
}

const groups = `Disallow: /stray
User-agent: *
Disallow: /all

User-agent: Googlebot/2.1 # A comment.
Sitemap: https://site.test/sitemap.xml
User-agent: bingbot
Disallow: /first

user-agent: GOOGLEBOT
disallow : /second

User-agent: open
`

func TestACrawlerHasItsOwnGroupsOrElseTheStar(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(groups)
	for _, text := range []string{groups, "\ufeff" + groups, strings.ReplaceAll(groups, "\n", "\r\n"), strings.ReplaceAll(groups, "\n", "\r"), wide} {
		file := Parse([]byte(text))
		for agent, want := range map[string]string{"Googlebot": "/first /second", "bingbot": "/first", "Googlebot-Image": "/all", "open": ""} {
			forbidden := slices.DeleteFunc([]string{"/stray", "/all", "/first", "/second"}, func(path string) bool { return allows(file, agent, path) })
			if strings.Join(forbidden, " ") != want {
				t.Errorf("%s is forbidden %v by %q", agent, forbidden, text)
			}
		}
		if !slices.Equal(file.Sitemaps, []string{"https://site.test/sitemap.xml"}) || file.IsUTF16 != (text == wide) {
			t.Errorf("got %+v", file)
		}
	}
}
