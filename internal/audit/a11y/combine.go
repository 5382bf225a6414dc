package a11y

import (
	"slices"

	"offstage/internal/audit/findings"
)

// overlaps has, for a rule of ours, the axe rules that say the same of an element.
var overlaps = map[string][]string{
	smallTarget.ID:    {"target-size"},
	labelNotInName.ID: {"label-content-name-mismatch"},
	missingName.ID: {
		"aria-command-name", "aria-input-field-name", "aria-tab-name", "aria-toggle-field-name", "button-name", "image-alt", "input-button-name",
		"input-image-alt", "label", "link-name", "role-img-alt", "select-name", "summary-name", "svg-img-alt",
	},
}

// Combine adds a check's report to those before it, less what they have said already.
func Combine(all, next *findings.Report) {
	next.Findings, next.Undecided = unsaid(next.Findings, all.Findings), unsaid(next.Undecided, all.Undecided)
	all.Merge(next)
}

func unsaid(list, said []findings.Finding) []findings.Finding {
	for i, finding := range list {
		for _, earlier := range said {
			if earlier.ID != finding.ID && !slices.Contains(overlaps[finding.ID], earlier.ID) {
				continue
			}
			// Twins have one key, so each that was said accounts for one.
			for _, instance := range earlier.Instances {
				if at := slices.IndexFunc(list[i].Instances, instance.Is); at >= 0 {
					list[i].Instances = slices.Delete(list[i].Instances, at, at+1)
				}
			}
		}
	}
	return list
}
