#!/usr/bin/env bash
#SBATCH --job-name=luxel
#SBATCH --requeue
#
# Gives each task of a Slurm array its shard of `luxel batch` or `luxel render`.
#
#   sbatch --array=0-7 --gpus=1 slurm_array.sh batch models/*.vox -o thumbnails
#   sbatch --array=0-7 --gpus=1 slurm_array.sh render castle.vox --spp 65536 -o 'part{shard}.exr'
#
# {shard} in any argument becomes the task's number. A task that is requeued goes on where it stopped.
#
#   LUXEL         The program. Default: luxel, from PATH
#   LUXEL_SHARDS  The number of shards, for running only some again. Default: the array's size
set -euo pipefail

fail() {
    echo "slurm_array.sh: $1" >&2
    exit 2
}

[[ -v SLURM_ARRAY_TASK_ID ]] || fail "submit this with sbatch --array=0-N"
if [[ ! -v LUXEL_SHARDS ]] && ((SLURM_ARRAY_TASK_MAX + 1 != SLURM_ARRAY_TASK_COUNT)); then
    fail "the array must count from 0 without gaps, unless LUXEL_SHARDS is set"
fi
shards=${LUXEL_SHARDS:-$SLURM_ARRAY_TASK_COUNT}
if [[ ${1:-} == render && $* != *'{shard}'* ]]; then
    fail "each part needs a file of its own, as in -o 'part{shard}.exr'"
fi

# With exec, Slurm's SIGTERM reaches luxel itself, which then saves a checkpoint.
exec "${LUXEL:-luxel}" "${@//'{shard}'/$SLURM_ARRAY_TASK_ID}" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume
