package a11y

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/audit/findings"
	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/scratch"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const variantsAtOnce = 3

// contrastRules compare the page's text colour with a background that forced colours have replaced.
var contrastRules = []string{"color-contrast", "color-contrast-enhanced", "link-in-text-block"}

// Column is one variant's scan.
type Column struct {
	Variant    string `json:"variant"`
	Violations int    `json:"violations"`
	// Delta is against the baseline variant, and null unless both were scanned whole.
	Delta *findings.Comparison `json:"delta"`
	Error string               `json:"error,omitzero"`

	report   *findings.Report
	isForced bool
}

type details struct {
	Variants []Column `json:"variants"`
}

// Matrix scans a fresh load of the page as it is, and one for each variant.
func Matrix(ctx context.Context, source *browser.Tab, page scratch.Options, variants []Variant, options Options) (*findings.Report, error) {
	var base *findings.Report
	var view wire.View
	err := scratch.Run(ctx, source, page, func(ctx context.Context, tab *browser.Tab) (err error) {
		if view, err = wire.Glance.In(ctx, tab, wire.MainFrame, false); err == nil {
			base, err = Scan(ctx, tab, options)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	columns := make([]Column, len(variants))
	scanning, _ := fault.NewErrorGroup(ctx)
	scanning.SetLimit(variantsAtOnce)
	for i, variant := range variants {
		varied := page
		varied.Emulation = variant.on(page.Emulation, view.Viewport)
		column := &columns[i]
		*column = Column{Variant: variant.name, isForced: varied.Emulation.ForcedColors == "active"}
		scanning.Go(func() error {
			err := scratch.Run(ctx, source, varied, func(ctx context.Context, tab *browser.Tab) (err error) {
				column.report, err = Scan(ctx, tab, options)
				return err
			})
			if err != nil {
				column.Error = fault.From(err).Message
			}
			return ctx.Err()
		})
		reply.Progress(ctx, i+1, len(variants)+1, variant.name)
	}
	if err := scanning.Wait(); err != nil {
		return nil, err
	}
	return checkMatrix(base, columns), nil
}

// checkMatrix reports what the baseline variant has, then what only others have, with their names.
func checkMatrix(base *findings.Report, columns []Column) *findings.Report {
	lines := []string{"Variants, with the elements that fail in each:", fmt.Sprintf("  - baseline: %d", count(base))}
	var extra findings.Report
	where := map[*findings.Element][]string{}
	for i := range columns {
		c := &columns[i]
		if c.Error != "" {
			extra.Gap("The variant %s: %s", c.Variant, c.Error)
			continue
		}
		lines = append(lines, "  - "+c.compare(base))
		for _, gap := range c.report.Gaps {
			if !slices.Contains(base.Gaps, gap) {
				extra.Gap("At %s: %s", c.Variant, gap)
			}
		}
		for _, finding := range c.report.Findings {
			for _, instance := range finding.Instances {
				if instance.Known {
					continue
				}
				// Twins have one key, so each variant's second joins the second.
				isOpen := func(other findings.Instance) bool {
					return other.Is(instance) && !slices.Contains(where[other.Element], c.Variant)
				}
				if at := slices.IndexFunc(extra.Of(finding.ID), isOpen); at >= 0 {
					instance = extra.Of(finding.ID)[at]
				} else {
					extra.Add(finding.Rule, instance)
				}
				where[instance.Element] = append(where[instance.Element], c.Variant)
			}
		}
	}
	for _, finding := range extra.Findings {
		for i, instance := range finding.Instances {
			finding.Instances[i].Detail = "only at " + strings.Join(where[instance.Element], ", ") + ": " + instance.Detail
		}
	}
	base.Merge(&extra)
	base.Notes, base.Details = append(base.Notes, lines...), &details{columns}
	return base
}

func (c *Column) compare(base *findings.Report) string {
	var note string
	if c.isForced {
		isContrast := func(f findings.Finding) bool { return slices.Contains(contrastRules, f.ID) }
		c.report.Findings = slices.DeleteFunc(c.report.Findings, isContrast)
		base = &findings.Report{Findings: slices.DeleteFunc(slices.Clone(base.Findings), isContrast), Gaps: base.Gaps}
		note = ", contrast aside"
	}
	c.report.Compare(base)
	c.Violations = count(c.report)
	if len(base.Gaps)+len(c.report.Gaps) > 0 {
		return fmt.Sprintf("%s: %d, with no delta: part of the page was not scanned", c.Variant, c.Violations)
	}
	c.Delta = c.report.Baseline
	return fmt.Sprintf("%s: %d (%d new, %d gone%s)", c.Variant, c.Violations, c.Delta.New, c.Delta.Gone, note)
}

func count(report *findings.Report) (instances int) {
	for _, finding := range report.Findings {
		instances += len(finding.Instances)
	}
	return instances
}
