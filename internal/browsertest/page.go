package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Goto loads url.
func (p *Page) Goto(url string) {
	p.t.Helper()
	p.do("go to "+url, chromedp.Navigate(url))
}

// Reload loads the current page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.do("reload", chromedp.Reload())
}

// Click scrolls to the element and clicks it with the mouse, once it is visible, enabled and uncovered.
func (p *Page) Click(css string) {
	p.t.Helper()
	var at struct{ X, Y float64 }
	p.withElement("click", css, &at, usable+`
		el.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
		const box = el.getBoundingClientRect();
		const points = [new DOMPoint(box.x + box.width / 2, box.y + box.height / 2)];
		// A curve need not pass through the centre of its box.
		for (const shape of [el, ...el.querySelectorAll("*")].filter((e) => e instanceof SVGGeometryElement)) {
			for (const along of [0.5, 0.25, 0.75]) {
				points.push(shape.getPointAtLength(along * shape.getTotalLength()).matrixTransform(shape.getScreenCTM()));
			}
		}
		const hit = ({ x, y }) => document.elementFromPoint(x, y);
		const point = points.find((q) => el.contains(hit(q)) || hit(q)?.closest("label")?.control === el);
		if (!point) throw "it is covered by " + hit(points[0])?.cloneNode().outerHTML;
		return { x: point.x, y: point.y };`)
	p.do("click "+css, chromedp.MouseEvent("mouseMoved", at.X, at.Y), chromedp.MouseClickXY(at.X, at.Y))
}

// Press sends keys to whatever has the focus. Package kb names the special ones: Press(kb.Tab, kb.ModifierShift).
func (p *Page) Press(keys string, modifiers ...kb.Modifier) {
	p.t.Helper()
	p.do(fmt.Sprintf("press %q", keys), chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// Type focuses the element and types text over its contents. End text with kb.Enter or kb.Tab to commit it.
func (p *Page) Type(css, text string) {
	p.t.Helper()
	p.withElement("type in", css, nil, usable+`
		el.focus();
		if (document.activeElement !== el) throw "it does not take the focus";
		el.select?.();`)
	if text == "" {
		text = kb.Backspace
	}
	p.Press(text)
}

// SetRange moves a slider to value, firing input and change as a drag would.
func (p *Page) SetRange(css string, value float64) {
	p.t.Helper()
	p.withElement("set", css, nil, usable+fmt.Sprintf(`
		el.value = "%v";
		for (const type of ["input", "change"]) el.dispatchEvent(new Event(type, { bubbles: true }));`, value))
}

// Text returns the element's text, with each run of white space as one space.
func (p *Page) Text(css string) string {
	p.t.Helper()
	var text string
	p.withElement("read", css, &text, readText)
	return text
}

// WaitText waits until the element is visible and its Text contains substring.
func (p *Page) WaitText(css, substring string) {
	p.t.Helper()
	p.until(fmt.Sprintf("wait for %q in %s", substring, css), func(ctx context.Context) error {
		var text string
		if err := evaluate(ctx, onElement(css, visible+readText), &text); err != nil {
			return err
		}
		if !strings.Contains(text, substring) {
			return fmt.Errorf("it reads %q", text)
		}
		return nil
	})
}

// WaitFor waits until a JavaScript expression is truthy. Throwing counts as not yet.
func (p *Page) WaitFor(expression string) {
	p.t.Helper()
	p.until("wait for "+expression, func(ctx context.Context) error {
		return evaluate(ctx, "(async () => { const v = await ("+expression+"); if (!v) throw `it is ${v}`; })()", nil)
	})
}

// Eval runs JavaScript, awaits its result and decodes that as JSON into out, which may be nil.
func (p *Page) Eval(js string, out any) {
	p.t.Helper()
	p.once("evaluate "+js, func(ctx context.Context) error { return evaluate(ctx, js, out) })
}

// Resize sets the viewport, in CSS pixels.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	p.do("resize", chromedp.EmulateViewport(int64(width), int64(height)))
}

// Dark sets whether the user prefers the dark colour scheme.
func (p *Page) Dark(dark bool) {
	p.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	p.once("set the colour scheme", func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia,
			emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
		return err
	})
}

// Throttle slows the page's processor by a factor.
func (p *Page) Throttle(factor float64) {
	p.t.Helper()
	p.once("throttle", func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: factor})
		return err
	})
}

// Screenshot saves the viewport as a PNG file.
func (p *Page) Screenshot(path string) {
	p.t.Helper()
	p.once("take a screenshot", func(ctx context.Context) error {
		png, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
		if err != nil {
			return err
		}
		return os.WriteFile(path, png, 0o644)
	})
}

// Download clicks the element and returns the file that the browser saves.
func (p *Page) Download(css string) []byte {
	p.t.Helper()
	dir := p.t.TempDir()
	var data []byte
	p.once("download from "+css, func(ctx context.Context) error {
		p.t.Helper()
		_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior,
			browser.SetDownloadBehaviorParams{Behavior: "allowAndName", DownloadPath: dir, EventsEnabled: new(true)})
		if err != nil {
			return err
		}
		progress := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
		p.Click(css)
		for event, err := range progress {
			if err != nil {
				return fmt.Errorf("no file arrived: %w", err)
			}
			if event.State == browser.DownloadProgressStateCompleted {
				data, err = os.ReadFile(filepath.Join(dir, event.GUID))
				return err
			}
			if event.State == browser.DownloadProgressStateCanceled {
				break
			}
		}
		return errors.New("the browser cancelled it")
	})
	return data
}

// Upload chooses the file at path in a file input.
func (p *Page) Upload(css, path string) {
	p.t.Helper()
	path, err := filepath.Abs(path)
	if err == nil {
		_, err = os.Stat(path) // The browser accepts a missing file without a word.
	}
	if err != nil {
		p.t.Fatalf("upload to %s: %v", css, err)
	}
	p.withElement("upload to", css, nil, "")
	p.do("upload to "+css, chromedp.SetUploadFiles(chromedp.CSS(css), []string{path}))
}

// Role waits for the one element that a screen reader would find by this role and exact name, and returns a selector
// for it. The selector follows that element, so ask again after a swap or a reload has replaced it.
func (p *Page) Role(role, name string) string {
	p.t.Helper()
	// Named after the query, so that later failures say which element was meant.
	label := quote(role + " " + name)
	p.until(fmt.Sprintf("find the %s named %q", role, name), func(ctx context.Context) error {
		node, err := findRole(ctx, role, name)
		if err != nil {
			return err
		}
		element, err := chromedp.Call(ctx, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node.BackendDOMNodeID})
		if err != nil {
			return err
		}
		_, err = chromedp.Call(ctx, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
			ObjectID: element.Object.ObjectID,
			FunctionDeclaration: `function () {
				const label = ` + label + `;
				for (const el of document.querySelectorAll("[data-found]")) {
					if (el.dataset.found === label) delete el.dataset.found;
				}
				this.dataset.found = label;
			}`,
		})
		return err
	})
	return `[data-found="` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(role+" "+name) + `"]`
}

func findRole(ctx context.Context, role, name string) (*accessibility.Node, error) {
	document, err := chromedp.Run(ctx, chromedp.Evaluate[*runtime.RemoteObject]("document"))
	if err != nil {
		return nil, err
	}
	tree, err := chromedp.Call(ctx, accessibility.QueryAXTree,
		accessibility.QueryAXTreeParams{ObjectID: document.ObjectID, Role: role})
	if err != nil {
		return nil, err
	}
	var names []string
	var matches []*accessibility.Node
	for _, node := range tree.Nodes {
		var got string
		if node.Ignored || node.Name != nil && decode(node.Name.Value, &got) != nil {
			continue
		}
		got = strings.TrimSpace(got)
		names = append(names, got)
		if got == name {
			matches = append(matches, node)
		}
	}
	if len(matches) != 1 {
		return nil, fmt.Errorf("%d match; the names with that role are %q", len(matches), names)
	}
	return matches[0], nil
}

// Pieces of script about an element el. They throw the reason to keep waiting.
const (
	visible  = `if (!el.checkVisibility({ visibilityProperty: true })) throw "it is hidden";`
	usable   = visible + `if (el.matches(":disabled")) throw "it is disabled";`
	readText = `return (el.innerText ?? el.textContent).replace(/\s+/g, " ").trim();`
)

// withElement repeats script until it runs without throwing.
func (p *Page) withElement(verb, css string, out any, script string) {
	p.t.Helper()
	p.until(verb+" "+css, func(ctx context.Context) error { return evaluate(ctx, onElement(css, script), out) })
}

func onElement(css, script string) string {
	return `((el) => { if (!el) throw "no element matches"; ` + script + ` })(document.querySelector(` + quote(css) + `))`
}

func evaluate(ctx context.Context, js string, out any) error {
	result, err := chromedp.Call(ctx, runtime.Evaluate,
		runtime.EvaluateParams{Expression: js, AwaitPromise: new(true), ReturnByValue: new(out != nil)})
	switch {
	case err != nil:
		return err
	case result.ExceptionDetails != nil:
		return errors.New(describe(result.ExceptionDetails.Exception))
	case out == nil:
		return nil
	}
	return decode(result.Result.Value, out)
}

func decode(value []byte, out any) error {
	if len(value) == 0 {
		return errors.New("the value is undefined or not a finite number")
	}
	return json.Unmarshal(value, out)
}

// quote makes a JavaScript string literal.
func quote(s string) string {
	literal, _ := json.Marshal(s) // A string always marshals.
	return string(literal)
}
