# Two tori of 4×4×4. A job takes a box of one of the listed shapes.
- topology: tori
  cluster_default: true
  torus3d:
    toruses:
      - name: east
        dims: {x: 4, y: 4, z: 4}
        nodes: e[01-64]
        placements: &shapes
          - dims: {x: 1, y: 1, z: 1}
          - dims: {x: 2, y: 1, z: 1}
          - dims: {x: 2, y: 2, z: 1}
          - dims: {x: 2, y: 2, z: 2}
          - dims: {x: 4, y: 2, z: 2}
          - dims: {x: 4, y: 4, z: 2}
            anchor_spacing: {x: 4, y: 4, z: 1}
          - dims: {x: 4, y: 4, z: 4}
      - name: west
        dims: {x: 4, y: 4, z: 4}
        nodes: w[01-64]
        placements: *shapes
