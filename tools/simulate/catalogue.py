"""Every set of simulations, by the name that the command takes."""

from tools.simulate import added_value, core, cutoffs, inference, models, readers, resampling, tables, time_to_event
from tools.simulate.simulation import Simulation

SIMULATIONS: dict[str, tuple[Simulation, ...]] = {
    "core": core.simulations,
    "cutoffs": cutoffs.simulations,
    "resampling": resampling.simulations,
    "tables": tables.simulations,
    "inference": inference.simulations,
    "models": models.simulations,
    "added_value": added_value.simulations,
    "survival": time_to_event.simulations,
    "readers": readers.simulations,
}
