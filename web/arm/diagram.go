package arm

import (
	"slices"

	"computatrix/sim"
)

// block is a box of the diagram, placed by its centre.
type block struct {
	site, label, class  string
	x, y, width, height int
}

var blocks = []block{
	{"planner", "Planner", "", 52, 44, 92, 36},
	{"feedback", "Feedback", "lf", 280, 44, 116, 36},
	{"arm", "Arm", "", 556, 44, 72, 36},
	{"lwpr", "LWPR", "lwpr", 52, 160, 92, 36},
	{"plasticity.lwpr", "learning", "plastic", 126, 100, 76, 26},
	{"lwpr.torque", "LWPR torque", "lwpr", 386, 140, 112, 32},
	{"fibres", "Fibres", "cerebellar", 52, 262, 92, 36},
	{"olive", "Inferior olive", "cerebellar", 280, 190, 116, 32},
	{"plasticity.pf_pc", "PF→PC", "plastic", 160, 262, 72, 26},
	{"purkinje", "Purkinje", "cerebellar", 280, 262, 116, 36},
	{"plasticity.pc_dcn", "PC→DCN", "plastic", 400, 262, 80, 26},
	{"plasticity.mf_dcn", "MF→DCN", "plastic", 280, 314, 80, 26},
	{"dcn", "Deep nuclei", "cerebellar", 530, 262, 116, 36},
	{"cerebellar.torque", "Cerebellar torque", "cerebellar", 516, 196, 144, 32},
}

// part returns a block's declaration, and whether it can be lesioned.
func (b block) part() (sim.Part, bool) {
	all := slices.Concat(model.Parts, model.Limbs)
	i := slices.IndexFunc(all, func(p sim.Part) bool { return p.Name == b.site })
	return all[i], i < len(model.Parts)
}

// wire is a line of the diagram. One that carries a torque names the measure of its share.
type wire struct{ path, class, share string }

var wires = []wire{
	{"M98 44H150", "", ""},
	{"M172 44H220", "", ""},
	{"M338 44H458", "lf", "share.lf"},
	{"M480 44H518", "", ""},
	{"M556 26V8H161V32", "", ""},
	{"M52 62V140", "", ""},
	{"M498 44V100H76V140", "teaches", ""},
	{"M98 160H200V140H328", "", ""},
	{"M442 140H456L465 56", "lwpr", "share.lwpr"},
	{"M52 178V242", "", ""},
	{"M280 62V172", "teaches", ""},
	{"M280 206V242", "teaches", ""},
	{"M98 262H220", "", ""},
	{"M338 262H467", "inhibits", ""},
	{"M52 280V314H530V282", "", ""},
	{"M530 244V214", "", ""},
	{"M488 180L474 56", "cerebellar", "share.cerebellar"},
}
