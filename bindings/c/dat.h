/* dat from C: build specs into Delta tables, validate any table, and walk the diagnostics.
 *
 * Ownership. Arguments are only read, and only during the call. Each call returns a dat_result, never NULL,
 * which the caller owns and gives to dat_result_free once. Every pointer that is got from a result belongs
 * to it, and is valid until then.
 *
 * No panic leaves the library: it becomes DAT_FAILED. Calls may be made from any threads at once, and a
 * result may be read from several. Strings end with NUL; text is UTF-8. A path is the system's
 * bytes on Unix, and UTF-8 on Windows.
 */
#ifndef DAT_H
#define DAT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dat_result dat_result;

typedef enum dat_status {
    DAT_OK = 0,        /* Built, or valid. */
    DAT_INVALID = 1,   /* A spec has mistakes, or the table has errors. See the diagnostics. */
    DAT_FAILED = 2,    /* dat could not do the job. See dat_result_error. */
    DAT_UNDECIDED = 3  /* The table has warnings, and no errors. */
} dat_status;

typedef enum dat_severity { DAT_INFO = 0, DAT_WARNING = 1, DAT_ERROR = 2 } dat_severity;

typedef struct dat_diagnostic {
    dat_severity severity;
    uint32_t code;       /* `dat explain CODE` describes it. */
    const char *message; /* The cause, in one line. */
    const char *file;    /* A spec, or a file of the table from its root. */
    int64_t line;        /* From 1, or -1. */
    int64_t column;      /* From 1, or -1. */
    int64_t row;         /* Of a Parquet file, from 0, or -1. */
    const char *field;   /* A dotted path such as add.stats, or NULL. */
    const char *help;    /* What to do, or a row diff, or NULL. */
    const char *text;    /* All of the above, as the command prints it. */
    const char *data_file; /* The data file that it is about, wherever the cause is, or NULL. */
} dat_diagnostic;

/* The flags of dat_validate. */
#define DAT_LOG_ONLY 1u       /* Open no data file. */
#define DAT_FOLLOW_OUTSIDE 2u /* Open files that the log places outside the table's root. */
#define DAT_QUICK 4u          /* Check only that the data and vector files are there, with the right sizes. */

/* The version of dat_validate that stands for the last. */
#define DAT_LATEST (-1)

/* The library's version. The string is static. */
const char *dat_version(void);

/* Builds a spec file, or a folder of specs, into the suite `out`. The table NAME is then in
 * out/tables/generated/NAME/delta. Sound specs are built whatever is wrong with others. */
dat_result *dat_build(const char *specs, const char *out);

/* The same for a spec's text. `name` stands for its file, and is the table's name unless the spec gives one. */
dat_result *dat_build_text(const char *name, const char *yaml, const char *out);

/* Validates the table in a folder, up to `version` or DAT_LATEST. */
dat_result *dat_validate(const char *table, int64_t version, uint32_t flags);

/* DAT_FAILED for NULL. */
dat_status dat_result_status(const dat_result *result);

/* Why the status is DAT_FAILED; NULL if it is not. */
const char *dat_result_error(const dat_result *result);

/* How many diagnostics are listed. A validation lists every warning and error, and ten infos of each code. */
size_t dat_result_count(const dat_result *result);

/* How many more infos there were. */
uint64_t dat_result_omitted(const dat_result *result);

/* The newest version of a validated table that can be read. It is -1 if none can, or if that was not checked. */
int64_t dat_result_last_readable_version(const dat_result *result);

/* A validation's whole report as JSON, with the affected rows and the advice; NULL for any other result. */
const char *dat_result_json(const dat_result *result);

/* The diagnostic at `index`, or NULL past the last. */
const dat_diagnostic *dat_result_diagnostic(const dat_result *result, size_t index);

/* Does nothing with NULL. */
void dat_result_free(dat_result *result);

#ifdef __cplusplus
}
#endif

#endif
