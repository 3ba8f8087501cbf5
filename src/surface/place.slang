// Points that stay exact on voxels, however far from the origin.

import core.channels;
import surface.surfaces;

struct GridPoint {
    int3 cell;
    /// From 0 to 1 within the cell.
    float3 offset;

    /// The point `travel` cells away, drawn in to where the tree's walk is exact.
    GridPoint moved(float3 travel) {
        const float3 position = offset + clamp(travel, -2.0 * furthest_cell, 2.0 * furthest_cell);
        const float3 whole = floor(position);
        return { clamp(cell + int3(whole), -furthest_cell, furthest_cell), position - whole };
    }
}

extension Grid {
    float3 to_cells(float3 vector) {
        return is_lone_grid ? cells_from_render.x.x * vector : cells_from_render.apply(vector);
    }

    float3 to_render(float3 vector) {
        return is_lone_grid ? render_from_cells.x.x * vector : render_from_cells.apply(vector);
    }

    float3 normal_to_render(float3 normal) {
        return is_lone_grid ? normal : normalize(cells_from_render.apply_transposed(normal));
    }

    GridPoint point_at(float3 position) {
        return GridPoint(anchor_cell, float3(0.0)).moved(to_cells(position - anchor_position));
    }

    /// Kept a few rounding errors inside the point's cell, and so in front of the faces around it.
    float3 position_of(GridPoint point) {
        const float3 cell = float3(point.cell - anchor_cell);
        const float margin = min(0.5, (max_channel(abs(cell)) + anchor_distance + 64.0) * exp2(-21.0));
        return anchor_position + to_render(cell + clamp(point.offset, margin, 1.0 - margin));
    }
}

static const uint no_grid = ~0u;

/// Where a ray may start: clear of any surface that it lies on.
struct Place {
    /// The grid in which `point` is the exact place, if any. A lone grid always is.
    uint grid;
    GridPoint point;
    /// Not kept for a lone grid, which saves the registers.
    float3 stored_position;

    property float3 position {
        get { return is_lone_grid ? lone_grid().position_of(point) : stored_position; }
    }

    static Place at(float3 position) { return { no_grid, {}, position }; }

    static Place in_grid(uint index, Grid grid, GridPoint point) {
        return { index, point, grid.position_of(point) };
    }

    Place moved(float3 travel) {
        if (is_lone_grid) {
            return { 0, point.moved(lone_grid().to_cells(travel)), float3(0.0) };
        }
        return at(stored_position + travel);
    }

    GridPoint point_in(uint index, Grid target) {
        if (is_lone_grid || grid == index) {
            return point;
        }
        return target.point_at(stored_position);
    }
}
