package findings

import (
	"fmt"
	"slices"
	"strings"

	"offstage/internal/redact"
	"offstage/internal/reply"
)

const maxAddresses = 3

// AddPage adds what was found on one page of several. An element that other pages have too, as in a shared header,
// stays one instance and gains a page.
func (r *Report) AddPage(address string, page *Report) {
	page.ForgetRefs()
	address = redact.URL(address)
	r.Findings, r.Undecided = addPage(r.Findings, page.Findings, address), addPage(r.Undecided, page.Undecided, address)
	for _, gap := range page.Gaps {
		r.Gap("On %s: %s", reply.URL(address), gap)
	}
	r.Merge(&Report{Skipped: page.Skipped})
}

func addPage(list, found []Finding, address string) []Finding {
	for _, finding := range found {
		// Twins on a page have one key, so the second of this page joins the second of the others.
		unclaimed := map[string][]*Instance{}
		if at := indexOf(list, finding.ID); at >= 0 {
			for i := range list[at].Instances {
				earlier := &list[at].Instances[i]
				unclaimed[earlier.identity()] = append(unclaimed[earlier.identity()], earlier)
			}
		}
		var fresh []Instance
		for _, instance := range finding.Instances {
			if twins := unclaimed[instance.identity()]; len(twins) > 0 {
				twins[0].Pages, unclaimed[instance.identity()] = append(twins[0].Pages, address), twins[1:]
			} else {
				instance.Pages = []string{address}
				fresh = append(fresh, instance)
			}
		}
		list = add(list, finding.Rule, fresh)
	}
	return list
}

// Addresses is Some for addresses.
func Addresses(list []string) string {
	shown := slices.Clone(list)
	for i, address := range shown[:min(len(list), maxAddresses)] {
		shown[i] = reply.URL(address)
	}
	return Some(shown, maxAddresses)
}

// Some joins the first few of a list, and counts the rest.
func Some(items []string, limit int) string {
	if len(items) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
	}
	return strings.Join(items, ", ")
}
