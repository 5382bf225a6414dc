package findings

import (
	"fmt"
	"io"
	"slices"

	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/files/jsonfile"
	"offstage/internal/lenient"
)

const maxReport = 64 << 20

// Comparison counts instances against an earlier report.
type Comparison struct {
	New   int `json:"new"`
	Known int `json:"known"`
	// Gone were in the baseline and were not found now, whether they were mended or not looked at.
	Gone int `json:"gone"`
}

func (c *Comparison) String() string {
	if c == nil {
		return ""
	}
	return fmt.Sprintf("Against the baseline: %d new, %d known, %d no longer found.", c.New, c.Known, c.Gone)
}

// Save writes the whole report as JSON.
func (r *Result) Save(gate *files.Gate, path string) error {
	data, err := lenient.Marshal(r, lenient.Indented)
	if err != nil {
		return err
	}
	return r.write(gate, path, append(data, '\n'))
}

func (r *Result) write(gate *files.Gate, path string, data []byte) (err error) {
	if path, err = gate.Write(path, files.PageText, data); err == nil {
		r.Files = append(r.Files, path)
	}
	return err
}

// Load reads a report that Save wrote, or that a shell kept from "offstage call --json".
func Load(from io.Reader, name string) (*Report, error) {
	var saved struct {
		Report
		Result *Report `json:"result"`
	}
	data, err := io.ReadAll(io.LimitReader(from, maxReport+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxReport {
		return nil, fault.New(fault.LimitExceeded, "%q is no report: %v.", name, files.TooLargeError{Limit: maxReport})
	}
	text, err := jsonfile.Read(data)
	if err == nil {
		err = text.Decode(&saved)
	}
	report := &saved.Report
	if saved.Result != nil {
		report = saved.Result
	}
	switch {
	case err != nil:
		return nil, fault.New(fault.BadArgs, "the baseline %q is not an audit's JSON report: %v. Save one with filePath.", name, err)
	case report.Version > Version:
		return nil, fault.New(fault.BadArgs, "the baseline %q has version %d, and this Offstage reads %d. "+
			"Upgrade, or save a new one.", name, report.Version, Version)
	case report.Version == 0 || report.Findings == nil:
		return nil, fault.New(fault.BadArgs, "the baseline %q is not an audit's report: it lacks a version or findings. "+
			"Save one with filePath.", name)
	}
	return report, nil
}

// Compare marks what the baseline has too. Each of its instances excuses one of ours: the same element by its key or
// else, since a key changes with the element's text, by its selector on the same page.
func (r *Report) Compare(baseline *Report) {
	c := &Comparison{}
	for _, finding := range baseline.Findings {
		c.Gone += len(finding.Instances)
	}
	for _, finding := range r.Findings {
		earlier := slices.Clone(baseline.Of(finding.ID))
		for _, isSame := range []func(a, b Instance) bool{isIdentical, Instance.Is, isInSamePlace} {
			for i, instance := range finding.Instances {
				if instance.Known {
					continue
				}
				if at := slices.IndexFunc(earlier, func(old Instance) bool { return isSame(instance, old) }); at >= 0 {
					finding.Instances[i].Known, earlier = true, slices.Delete(earlier, at, at+1)
					c.Known, c.Gone = c.Known+1, c.Gone-1
				}
			}
		}
		c.New += len(finding.fresh())
	}
	r.Baseline = c
}

// Is reports whether two instances of a rule are one, seen on two pages or in two runs.
func (i Instance) Is(other Instance) bool { return i.identity() == other.identity() }

func (i Instance) identity() string {
	if i.Element == nil {
		return i.Detail
	}
	return i.Element.Key
}

func isIdentical(a, b Instance) bool { return a.Is(b) && isInSamePlace(a, b) }

func isInSamePlace(a, b Instance) bool {
	sharePage := len(a.Pages) == 0 || slices.ContainsFunc(a.Pages, func(page string) bool { return slices.Contains(b.Pages, page) })
	return a.Element != nil && b.Element != nil && a.Element.Selector == b.Element.Selector && sharePage
}
