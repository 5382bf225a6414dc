package browser

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"offstage/internal/fault"
	"offstage/internal/wire"
)

func TestThreeHundredTabs(t *testing.T) {
	var listing Listing
	for n := 1; n <= 300; n++ {
		site := []string{"docs.example", "mail.example", "docs.example"}[n%3]
		info := wire.TabInfo{Title: fmt.Sprint("Note ", n), URL: fmt.Sprintf("https://%s/%d?token=s3cret", site, n)}
		listing.Tabs = append(listing.Tabs, ListedTab{Handle: fmt.Sprint("t", n), TabInfo: info})
	}
	for _, test := range []struct {
		filter     string
		page, tabs int
		says       []string
	}{
		{"", 0, 300, []string{"t1 ", "t50 ", "Page 1 of 6, 300 in all", "page: 2", "docs.example (200), mail.example (100)"}},
		{"", 6, 50, []string{"t251 ", "t300 ", "Page 6 of 6"}},
		{"mail Note.29", 0, 3, []string{"t292 ", "t298 ", "The filter matches 3 of 300 tabs."}},
		{"s3cret", 0, 0, []string{"The filter matches 0 of 300 tabs."}},
	} {
		var filter []*regexp.Regexp
		for word := range strings.FieldsSeq(test.filter) {
			filter = append(filter, regexp.MustCompile(word))
		}
		got, err := listing.Page(filter, test.page)
		for _, want := range test.says {
			if err != nil || len(got.Tabs) != test.tabs || !strings.Contains(got.Text(), want) || strings.Count(got.Text(), "\n") > 52 {
				t.Fatalf("%+v gave %d tabs (%v):\n%s", test, len(got.Tabs), err, got.Text())
			}
		}
	}
	if _, err := listing.Page(nil, 7); !fault.Is(err, fault.BadArgs) {
		t.Errorf("a page beyond the last gave %v", err)
	}
}
