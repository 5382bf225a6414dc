package browser

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"offstage/internal/redact"
	"offstage/internal/reply"
)

const listedSites = 8

var (
	encoded = regexp.MustCompile(`(%[[:xdigit:]]{2})+`)
	accents = regexp.MustCompile(`([\p{Latin}\p{Greek}])\p{Mn}+`)
)

// TabPage is one page of the tabs that match a filter.
type TabPage struct {
	// Tabs are all that match, unless a page was asked for.
	Tabs []ListedTab `json:"tabs"`
	// Open counts every tab, and Total those that match.
	Open  int `json:"open"`
	Total int `json:"total"`
	Page  int `json:"page"`
	Pages int `json:"pages"`

	paged reply.Paged[tabLine]
	sites string
}

type tabLine struct {
	ListedTab
	withBrowser bool
}

func (t tabLine) String() string { return t.line(t.withBrowser) }

// Page returns the tabs whose handle, title or address matches every pattern. Page 0 is the first page as text.
func (l Listing) Page(filter []*regexp.Regexp, page int) (TabPage, error) {
	matching := slices.DeleteFunc(slices.Clone(l.Tabs), func(tab ListedTab) bool { return !tab.matches(filter) })
	lines := make([]tabLine, len(matching))
	isMixed := l.isMixed()
	for i, tab := range matching {
		lines[len(lines)-1-i] = tabLine{tab, isMixed} // Paginate begins at the end.
	}
	paged, err := reply.Paginate(lines, reply.Paging{Page: page}, reply.DefaultChars-1000)
	result := TabPage{Tabs: matching, Open: len(l.Tabs), Total: paged.Total, Page: paged.Page, Pages: paged.Pages, paged: paged}
	if paged.Pages > 1 && paged.Page == 1 {
		result.sites = commonSites(matching)
	}
	if page > 0 {
		result.Tabs = nil
		for _, line := range paged.Items {
			result.Tabs = append(result.Tabs, line.ListedTab)
		}
	}
	return result, err
}

// matches looks only at what a reply may show, so that a filter cannot be used to guess a secret in an address.
func (t ListedTab) matches(filter []*regexp.Regexp) bool {
	if len(filter) == 0 {
		return true
	}
	shown := []string{t.Handle, redact.Text(t.Title), redact.URL(t.URL)}
	for _, text := range shown[1:] {
		shown = append(shown, decoded(text), WithoutAccents(decoded(text)))
	}
	return !slices.ContainsFunc(filter, func(pattern *regexp.Regexp) bool { return !slices.ContainsFunc(shown, pattern.MatchString) })
}

// decoded spells an address as a person reads it. A part that cannot be decoded stays as it is.
func decoded(address string) string {
	return encoded.ReplaceAllStringFunc(address, func(part string) string {
		if plain, err := url.PathUnescape(part); err == nil {
			return plain
		}
		return part
	})
}

// WithoutAccents is the form in which a filter's words are compared.
func WithoutAccents(text string) string {
	return norm.NFC.String(accents.ReplaceAllString(norm.NFD.String(text), "$1"))
}

// commonSites gives an idea of the tabs that a page leaves out, and of what to filter by.
func commonSites(tabs []ListedTab) string {
	counts := map[string]int{}
	for _, tab := range tabs {
		if address, err := url.Parse(tab.URL); err == nil && address.Host != "" {
			counts[address.Host]++
		}
	}
	sites := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	var named []string
	for _, site := range sites[:min(len(sites), listedSites)] {
		named = append(named, fmt.Sprintf("%s (%d)", reply.Unbroken(site, 60), counts[site]))
	}
	if len(named) == 0 {
		return ""
	}
	return "The sites with most tabs: " + strings.Join(named, ", ") + ". filter finds tabs by title or address."
}

// Text gives each tab of the page a line.
func (p TabPage) Text() string {
	var lines []string
	for _, line := range p.paged.Items {
		lines = append(lines, line.String())
	}
	if p.Total < p.Open {
		lines = append(lines, fmt.Sprintf("The filter matches %d of %s.", p.Total, reply.Count(p.Open, "tab")))
	}
	return reply.Lines(append(lines, p.paged.Footer("browser_tabs"), p.sites)...)
}
