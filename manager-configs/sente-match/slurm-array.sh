#!/bin/sh
#SBATCH --job-name=sente-match
#SBATCH --array=1-8
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=1G
#SBATCH --time=04:00:00
#SBATCH --output=sente-match-%A-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
#
# Plays one match as a Slurm job array, a shard for each task and a game at a time for each CPU:
#
#   sbatch --array=1-16 slurm-array.sh settings.json parts
#   sente report parts/* --out results
#
# Or feeds a learning run, in which the first task learns and all of them play:
#
#   sbatch --array=1-16 slurm-array.sh --learn weights/learn.json run
#
# Or expands or proves a position, with a book for each task and any flags of `sente book expand`:
#
#   sbatch --array=1-16 slurm-array.sh --expand parts --rule renju --prove h8 h9 i9
#   sente book merge my.book parts/*.book
#   sente book expand my.book --rule renju --proof opening.proof h8 h9 i9
#
# After a time limit or a lost node, submit the same command again: every shard resumes.
# All nodes must see the folder that you submit from. Set SENTE if `sente` is not on the PATH.
set -eu

job=match
case "${1:-}" in --learn | --expand)
    job=${1#--}
    shift
    ;;
esac
if [ $# -lt 1 ] || { [ "$job" != expand ] && [ $# -ne 2 ]; } || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch [--array=1-N] slurm-array.sh [--learn] SETTINGS FOLDER" >&2
    echo "       sbatch [--array=1-N] slurm-array.sh --expand FOLDER [FLAG]... [MOVE]..." >&2
    exit 2
fi
if [ "${SLURM_ARRAY_TASK_MIN:?}" -ne 1 ] || [ "$SLURM_ARRAY_TASK_MAX" -ne "$SLURM_ARRAY_TASK_COUNT" ]; then
    echo "slurm-array.sh: the array must be 1-N, without gaps" >&2
    exit 2
fi

case $job in
learn) set -- learn --settings "$1" --out "$2" ;;
match) set -- match --settings "$1" --out "$2/part-$SLURM_ARRAY_TASK_ID" ;;
expand)
    folder=$1
    shift
    mkdir -p -- "$folder"
    set -- book expand "$folder/part-$SLURM_ARRAY_TASK_ID.book" "$@"
    ;;
esac
exec "${SENTE:-sente}" "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
