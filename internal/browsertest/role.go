package browsertest

import (
	"context"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

type roleQuery struct{ role, name string }

// Role waits for the one element that a screen reader would find by this role and exact name, and returns a selector
// for the methods of Page. They find the element again if a swap or a reload replaces it.
func (p *Page) Role(role, name string) string {
	p.t.Helper()
	query := roleQuery{role, name}
	p.until(fmt.Sprintf("find the %s named %q", role, name), query.mark)
	css := `[data-found="` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(query.label()) + `"]`
	p.roles[css] = query
	return css
}

// label is what failures call the element.
func (q roleQuery) label() string { return q.role + " " + q.name }

func (q roleQuery) mark(ctx context.Context) error {
	node, err := findRole(ctx, q.role, q.name)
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
			const label = ` + quote(q.label()) + `;
			for (const el of document.querySelectorAll("[data-found]")) {
				if (el.dataset.found === label) delete el.dataset.found;
			}
			this.dataset.found = label;
		}`,
	})
	return err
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
