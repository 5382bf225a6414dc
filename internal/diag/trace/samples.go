package trace

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/lenient"
	"offstage/internal/reply"
)

const (
	profileStarted = "Profile"
	profileChunk   = "ProfileChunk"

	// Of each slice of a thread's time, only the busiest function is kept.
	slice micros = 10_000

	maxSlices   = 30_000
	maxProfiled = 100_000
)

// profile is the CPU samples of one thread. A sample counts for the nearest function on its stack that is the page's.
type profile struct {
	thread int
	// clock and the slices count from began.
	began, clock micros
	owners       map[int]*function
	open         map[*function]micros
	slices       []spell
}

// function is one of a script's. Its line and column count from 1.
type function struct {
	name, url    string
	line, column int
}

func (f function) String() string {
	switch {
	case f.url == "":
		return ""
	case strings.HasPrefix(f.url, "chrome-extension:") && strings.HasSuffix(f.url, "/dist/hook.js"):
		return "a timer or frame callback" // The hook stands between Chrome and the page's own function.
	case f.name == "":
		return fmt.Sprintf("%s:%d", reply.URL(f.url), f.line)
	}
	return fmt.Sprintf("%s at %s:%d", reply.Quote(f.name, 60), reply.URL(f.url), f.line)
}

type profileKey struct {
	process int
	id      string
}

// spell is the time that a function took in the slice that ends at a moment.
type spell struct {
	at, took micros
	in       *function
}

type profileEvent struct {
	ID   string `json:"id"`
	Args struct {
		Data struct {
			StartTime  micros   `json:"startTime"`
			TimeDeltas []micros `json:"timeDeltas"`
			CPUProfile struct {
				Samples []int `json:"samples"`
				Nodes   []struct {
					ID        int `json:"id"`
					Parent    int `json:"parent"`
					CallFrame struct {
						Function string `json:"functionName"`
						URL      string `json:"url"`
						Line     int    `json:"lineNumber"`
						Column   int    `json:"columnNumber"`
					} `json:"callFrame"`
				} `json:"nodes"`
			} `json:"cpuProfile"`
		} `json:"data"`
	} `json:"args"`
}

// addSamples relies on a profile's chunks coming in order, as one thread writes them. Its start may come at any time.
func (f *facts) addSamples(h head, raw jsontext.Value) {
	var e profileEvent
	if json.Unmarshal(raw, &e, lenient.Syntax) != nil {
		return
	}
	key, chunk := profileKey{h.Process, e.ID}, e.Args.Data
	p := f.profiles[key]
	if p == nil {
		p = &profile{owners: map[int]*function{}, open: map[*function]micros{}}
		f.profiles[key] = p
	}
	if h.Name == profileStarted {
		p.thread, p.began = h.Thread, chunk.StartTime
	}
	for _, node := range chunk.CPUProfile.Nodes {
		owner := p.owners[node.Parent]
		if call := node.CallFrame; strings.HasPrefix(call.URL, "http") || strings.HasPrefix(call.URL, "webpack") {
			owner = &function{shorten(call.Function), shorten(call.URL), call.Line + 1, call.Column + 1}
		}
		if owner != nil && len(p.owners) < maxProfiled {
			p.owners[node.ID] = owner
		}
	}
	for i, node := range chunk.CPUProfile.Samples[:min(len(chunk.CPUProfile.Samples), len(chunk.TimeDeltas))] {
		p.sample(p.owners[node], chunk.TimeDeltas[i])
	}
}

func (p *profile) sample(in *function, after micros) {
	if in != nil {
		p.open[in] += after
	}
	isNewSlice := int((p.clock+after)/slice) != int(p.clock/slice)
	if p.clock += after; !isNewSlice || len(p.open) == 0 {
		return
	}
	busiest := spell{at: p.clock}
	for in, took := range p.open {
		if took > busiest.took {
			busiest.in, busiest.took = in, took
		}
	}
	if clear(p.open); len(p.slices) < maxSlices {
		p.slices = append(p.slices, busiest)
	}
}

// busiest is the function that took most of a task, if one took a third of it.
func (f *facts) busiest(task *event) (busiest function) {
	took, most := map[function]micros{}, task.Duration/3
	for key, p := range f.profiles {
		if key.process != task.Process || p.thread != task.Thread {
			continue
		}
		for _, s := range p.slices {
			if at := p.began + s.at; s.in == nil || at < task.At || at > task.end()+slice {
				continue
			}
			if took[*s.in] += s.took; took[*s.in] > most {
				busiest, most = *s.in, took[*s.in]
			}
		}
	}
	return busiest
}
