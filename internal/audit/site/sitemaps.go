package site

import (
	"context"
	"errors"
	"slices"

	"offstage/internal/audit/fetch"
	"offstage/internal/audit/findings"
	"offstage/internal/audit/robots"
	"offstage/internal/audit/sitemap"
	"offstage/internal/fault"
	"offstage/internal/origin"
	"offstage/internal/reply"
)

const (
	maxSitemaps = 50
	// enoughPages is more than a crawl may take, so reading on would change nothing.
	enoughPages = 5000
)

// fromSitemaps lists the site's pages in the given sitemaps, or else in those that robots.txt names, or /sitemap.xml.
// Like the pages, they must be on the site's origin.
func fromSitemaps(ctx context.Context, client *fetch.Client, home string, queue []string, report *findings.Report) (pages []string, err error) {
	if len(queue) == 0 {
		trail, err := client.Get(ctx, origin.OriginOf(home)+"/robots.txt", robots.MaxSize)
		if err != nil {
			return nil, err
		}
		queue = slices.DeleteFunc(robots.Parse(trail.Body).Sitemaps, func(address string) bool { return !client.IsOwn(address) })
	}
	if len(queue) == 0 {
		queue = []string{origin.OriginOf(home) + "/sitemap.xml"}
	}
	var foreign []string
	for i := 0; i < len(queue) && len(pages) < enoughPages; i++ {
		if i == maxSitemaps {
			report.Gap("The sitemaps after the first %d.", maxSitemaps)
			break
		}
		file, err := read(ctx, client, queue[i])
		if err != nil {
			report.Gap("The sitemap %s cannot be read: %v.", reply.URL(queue[i]), err)
		}
		for _, address := range file.Sitemaps {
			if !slices.Contains(queue, address) {
				queue = append(queue, address)
			}
		}
		for _, address := range file.Pages {
			if client.IsOwn(address) {
				pages = append(pages, address)
			} else {
				foreign = append(foreign, address)
			}
		}
	}
	if len(foreign) > 0 {
		report.Skip("What the sitemap lists on other origins: %s.", findings.Addresses(foreign))
	}
	if len(pages) == 0 && ctx.Err() == nil {
		return nil, fault.New(fault.NotFound, "%s", reply.Lines(slices.Concat(
			[]string{
				"no sitemap lists a page of " + origin.OriginOf(home) + ". Name one in urls, or use another strategy.",
			}, report.Gaps, report.Skipped)...))
	}
	return pages, ctx.Err()
}

func read(ctx context.Context, client *fetch.Client, address string) (sitemap.File, error) {
	if !client.IsOwn(address) {
		return sitemap.File{}, errors.New("it is on another origin")
	}
	trail, err := client.Get(ctx, address, sitemap.MaxSize)
	switch {
	case err != nil:
		return sitemap.File{}, err
	case !trail.IsOK():
		return sitemap.File{}, errors.New(trail.End())
	case trail.Cut:
		return sitemap.File{}, sitemap.ErrTooLarge
	}
	return sitemap.Parse(trail.Body)
}
