- topology: t
  tree:
    switches:
      - {switch: top, children: [a, b]}
      - &leaf {switch: a, nodes: "n[1-4]"}
      - {<<: *leaf, switch: b}
- topology: b
  block: {block_sizes: [2, 8], blocks: [{block: x, nodes: [n1, n2]}, {block: y}]}
- topology: r
  ring: {rings: [{ring: r, nodes: "n[1-3]"}]}
- topology: s
  torus3d:
    toruses:
      - name: s
        dims: {x: 3, y: 2, z: 1}
        regions: [{anchor: {x: 2}, dims: {x: 2, y: 2, z: 1}, nodes: "m[1-4]"}]
        placements: [{dims: {x: 2, y: 1, z: 1}, anchor_seed: {x: 1}}]
- topology: f
  cluster_default: true
  flat: true
