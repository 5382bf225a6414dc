package script

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"modernc.org/quickjs"

	"offstage"
	"offstage/internal/fault"
	"offstage/internal/lenient"
)

// interruptEvery repeats an interrupt, which the engine forgets if it comes between two evaluations.
const interruptEvery = 10 * time.Millisecond

// engine is one JavaScript machine. It has no file system, network, process or timer, only the function that posts.
type engine struct{ vm *quickjs.VM }

// runEngine calls a function of the script's surroundings for each order, and posts what the script says. After each order
// it posts nil, once the script can do no more without an answer. It returns when ctx ends, or the engine fails.
func runEngine(ctx context.Context, orders <-chan order, posts chan<- *message) error {
	vm, err := quickjs.NewVM()
	if err != nil {
		return err
	}
	defer vm.Close()
	vm.SetMemoryLimit(MaxMemory)
	vm.SetMaxStackSize(MaxDepth)
	hasEnded := make(chan struct{})
	defer close(hasEnded)
	defer context.AfterFunc(ctx, fault.Logged(func() { interruptUntil(vm, hasEnded) }))()

	post := func(m *message) error {
		select {
		case posts <- m:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	e := engine{vm}
	if err := e.prepare(post); err != nil {
		return err
	}
	for {
		select {
		case next := <-orders:
			if err := e.obey(ctx, next); err != nil {
				return err
			}
			if err := post(nil); err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// order is a function of the surroundings, and its argument in JSON.
type order struct {
	function string
	json     []byte
}

func (e engine) prepare(post func(*message) error) error {
	err := e.vm.RegisterHostFunc("offstagePost", func(args []any) (any, error) {
		var text string
		if len(args) == 1 {
			text, _ = args[0].(string)
		}
		posted := new(message)
		if lenient.Unmarshal([]byte(text), posted) != nil {
			return nil, errors.New("that is no message")
		}
		return nil, post(posted)
	})
	if err != nil {
		return err
	}
	built, err := offstage.Extension()
	if err != nil {
		return err
	}
	surroundings, err := fs.ReadFile(built, "extension/dist/script.js")
	if err == nil {
		_, err = e.vm.Eval(string(surroundings), quickjs.EvalGlobal)
	}
	return err
}

func (e engine) obey(ctx context.Context, next order) error {
	_, err := e.vm.Call(next.function, string(next.json))
	for jobs := 1; jobs > 0 && err == nil && ctx.Err() == nil; {
		jobs, err = e.vm.ExecutePendingJobs()
	}
	return err
}

func interruptUntil(vm *quickjs.VM, hasEnded <-chan struct{}) {
	for {
		vm.Interrupt()
		select {
		case <-hasEnded:
			return
		case <-time.After(interruptEvery):
		}
	}
}
