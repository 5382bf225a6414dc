package trace

import (
	"context"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/page/sources"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// scriptOf names both functions of a task. The one that Chrome called is often only a framework's scheduler, and a
// promise's callback has none.
func scriptOf(busiest, called string) string {
	switch {
	case strings.HasSuffix(busiest, called):
		return busiest
	case busiest == "":
		return called
	}
	return busiest + ", from " + called
}

// mapTasks names the functions of the tasks that the text lists by the project's own files and lines.
func mapTasks(ctx context.Context, tab *browser.Tab, tasks []Task) {
	count := min(len(tasks), shown)
	leaveUnmapped(tasks[count:], "only the longest tasks are")
	tasks = tasks[:count]
	var places []wire.CodePlace
	for _, task := range tasks {
		places = append(places, task.busiest.place(), task.called.place())
	}
	found := sources.Locate(ctx, tab, wire.MainFrame, places)
	for i, task := range tasks {
		tasks[i].Script = scriptOf(task.busiest.at(found[2*i]), task.called.at(found[2*i+1]))
	}
}

// leaveUnmapped has each function say why its place is that of the code as served.
func leaveUnmapped(tasks []Task, why string) {
	unknown := wire.Location{Unmapped: why}
	for i, task := range tasks {
		tasks[i].Script = scriptOf(task.busiest.at(unknown), task.called.at(unknown))
	}
}

// place is empty for a whole script, which has no line, and for the hook's own code.
func (f function) place() wire.CodePlace {
	if f.line == 0 || strings.HasPrefix(f.url, "chrome-extension:") {
		return wire.CodePlace{}
	}
	return wire.CodePlace{URL: f.url, Line: f.line, Column: f.column}
}

func (f function) at(found wire.Location) string {
	switch {
	case f.place().URL == "":
		return f.String()
	case found.File == "":
		return f.String() + sources.Caveat(found)
	case f.name == "":
		return sources.Name(found.File, found.Line)
	}
	return reply.Quote(f.name, 60) + " at " + sources.Name(found.File, found.Line)
}
