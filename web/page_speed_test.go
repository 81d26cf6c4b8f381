package web

import (
	"testing"

	"computatrix/internal/browsertest"
)

// firstLoad waits until the bench names its behaviour, and then counts the frames of 5 s.
const firstLoad = `(async () => {
	const frame = () => new Promise(requestAnimationFrame);
	while (!document.querySelector("[data-reading=name]:not(:empty)")) await frame();
	const usable = await frame();
	let frames = 0;
	for (const began = await frame(); (await frame()) - began < 5000; ) frames++;
	const bytes = performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0);
	return { seconds: usable / 1000, fps: frames / 5, kB: bytes / 1000 };
})()`

// BenchmarkPage opens each bench with an empty cache and the processor slowed fourfold.
func BenchmarkPage(b *testing.B) {
	for _, page := range benchPages {
		b.Run(page.Model.Name, func(b *testing.B) {
			var got struct{ Seconds, FPS, KB float64 }
			p := browsertest.Open(b, "about:blank")
			p.Throttle(4)
			for b.Loop() {
				p.Goto(startSite(b, 1).URL + "/" + page.Model.Name)
				p.Eval(firstLoad, &got)
			}
			p.Goto("about:blank")
			b.ReportMetric(got.Seconds, "s-to-usable")
			b.ReportMetric(got.FPS, "fps")
			b.ReportMetric(got.KB, "kB")
			if got.Seconds > 2 || got.FPS < 30 || got.KB > 300 {
				b.Errorf("the targets are 2 s, 30 frames a second and 300 kB: %+v", got)
			}
		})
	}
}
