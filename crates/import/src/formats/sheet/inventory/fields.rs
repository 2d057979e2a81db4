//! The columns of an inventory.

use crate::base::Answers;
use crate::formats::sheet::columns::{Columns, FieldSpec, LocatedColumn, SheetField};
use crate::table::{Header, Row, is_among};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Field {
    Name,
    Count,
    File,
    Line,
    Lines,
    Library,
    WrittenIn,
    Features,
    PlainPtx,
    CopyGroup,
    Class,
    Share,
    Time,
    /// Of one launch.
    MeanTime,
    Launches,
    Bound,
    MemoryUse,
    ComputeUse,
    SharedMemory,
}

/// Headers that are a time's unit and no more.
const BARE_UNITS: &str = "ms us µs ns s sec secs seconds milliseconds microseconds";
const TIMES: &str = "timeintheprofile totaltime totalduration totalgputime gputime kerneltime cudatime \
    devicetime time duration runtime elapsed total ms us µs ns s sec secs seconds milliseconds microseconds";
/// No one keeps this many kernels under one function's name.
const MOST_OF_ONE_NAME: u64 = 99;

impl SheetField for Field {
    #[rustfmt::skip]
    const KNOWN: &'static [FieldSpec<Self>] = &[
        (Self::Name, "kernel", "Kernel",
            "kernel kernelname cudakernel gpukernel function functionname name kernelgroup routine symbol kernelfunction \
            kerneloperation kernelop operationkernel opkernel"),
        (Self::Count, "count", "Count",
            "kernelcount numberofkernels noofkernels numkernels howmany kernels count quantity qty anzahl"),
        (Self::Class, "class", "Class",
            "class portingclass portclass kernelclass classification category difficulty portability"),
        (Self::Share, "time_share", "GPU time",
            "timeshare gputimeshare runtimeshare shareoftime shareofgputime shareofruntime shareofrun shareoftotal \
            shareofkerneltime share timepercent gputimepercent runtimepercent totaltimepercent oftime ofgputime \
            ofruntime ofrun oftotal oftotaltime ofkerneltime percentoftime percenttime percentofruntime \
            percentofgputime percentoftotal timepercentage timefraction fraction percentage percent pct zeitanteil anteil"),
        (Self::Bound, "bound", "Limited by", "bound boundby bottleneck limiter limitedby"),
        (Self::Features, "features", "Features", "features feature cudafeatures uses featuresandmore"),
        (Self::Lines, "lines", "Lines", "lines linesofcode loc sloc linecount codelines"),
        (Self::Library, "library", "Belongs to", "library lib framework belongsto"),
        (Self::WrittenIn, "written_in", "Written in", "writtenin"),
        (Self::SharedMemory, "shared_memory_bytes", "Shared memory, bytes",
            "sharedmemory sharedmem smem sharedmemoryperblock"),
        (Self::MemoryUse, "memory_use", "Use of peak bandwidth",
            "memoryuse useofpeakbandwidth dramthroughput dramuse memoryutilisation memoryutilization bandwidthuse"),
        (Self::ComputeUse, "compute_use", "Use of peak compute",
            "computeuse useofpeakcompute computethroughput computeutilisation computeutilization smthroughput"),
        (Self::Time, "time", "Time in the profile", TIMES),
        (Self::MeanTime, "time_per_launch", "Time per launch",
            "timeperlaunch timepercall timecall percall perlaunch avgtime averagetime meantime avgduration avg average mean"),
        (Self::Launches, "launches", "Launches",
            "launches launchcount calls numcalls ncalls callcount instances invocations totalinvocations totalcalls"),
        (Self::PlainPtx, "plain_ptx", "Only plain PTX", "plainptx onlyplainptx"),
        (Self::CopyGroup, "copy_group", "Near copy of", "copygroup nearcopyof"),
        (Self::File, "file", "File", "file filename sourcefile filepath path source datei"),
        (Self::Line, "line", "Line in the file", "line linenumber lineno startline lineinthefile"),
    ];
}

impl Field {
    pub(super) fn is_numeric(self) -> bool {
        use Field::*;
        matches!(
            self,
            Count
                | Lines
                | Share
                | Time
                | MeanTime
                | Launches
                | MemoryUse
                | ComputeUse
                | SharedMemory
        )
    }
}

/// `GPU time`, `total`, `count` and `kernels` have two meanings each, which the cells tell apart.
pub fn columns_of(header: &Header, rows: &[Row], answers: &Answers) -> Columns<Field> {
    let mut columns = Columns::new(header, answers);
    let has_percentages = |column: &&LocatedColumn| {
        is_among(column.spelling, TIMES)
            && (column.unit == "%" || column.sample(rows).any(|cell| cell.ends_with('%')))
    };
    let percentages = columns.unassigned().find(has_percentages).map(|column| column.index);
    if let Some(index) = percentages {
        columns.set(index, Some(Field::Share));
        let is_time =
            |column: &&LocatedColumn| column.index != index && is_among(column.spelling, TIMES);
        if let Some(time) = columns.unread.iter().find(is_time) {
            columns.set(time.index, Some(Field::Time));
        }
    }
    if let Some(total) = columns.guessed(Field::Time)
        && total.spelling == "total"
        && total.unit.is_empty()
        && !total.sample(rows).any(|cell| cell.ends_with('s'))
    {
        columns.set(total.index, None);
    }
    if let Some(count) = columns.guessed(Field::Count) {
        if count.spelling == "count" && counts_launches(count, &columns, rows) {
            columns.set(count.index, Some(Field::Launches));
        } else if count.spelling == "kernels"
            && !columns.has(Field::Name)
            && count.sample(rows).any(|cell| cell.starts_with(char::is_alphabetic))
        {
            columns.set(count.index, Some(Field::Name));
        }
    }
    columns
}

fn counts_launches(count: &LocatedColumn, columns: &Columns<Field>, rows: &[Row]) -> bool {
    let is_many_of_one_name = |row: &Row| {
        let digits = row.get(count.index).replace([',', '.', ' '], "");
        let name = columns.get(Field::Name).and_then(|name| name.text(row));
        digits.parse().is_ok_and(|count: u64| count > MOST_OF_ONE_NAME)
            && name.is_some_and(|name| !name.contains(' ') || name.contains(['(', '<']))
    };
    let is_timed = columns.has(Field::Time) || columns.has(Field::MeanTime);
    let is_profile = columns.has(Field::Share) && !columns.has(Field::Class);
    !columns.has(Field::Launches)
        && (is_timed || is_profile && rows.iter().any(is_many_of_one_name))
}

/// The times of single launches will do where their number is given.
pub(super) fn time_column(columns: &Columns<Field>) -> Option<(Field, &LocatedColumn)> {
    let is_mean = !columns.has(Field::Time) && columns.has(Field::Launches);
    let field = if is_mean { Field::MeanTime } else { Field::Time };
    Some((field, columns.get(field)?))
}

/// Empty if the header gives none.
pub(super) fn time_unit(column: &LocatedColumn) -> &str {
    match column.spelling {
        "timeintheprofile" if column.unit.is_empty() => "ns",
        unit if is_among(unit, BARE_UNITS) => unit,
        _ => &column.unit,
    }
}
