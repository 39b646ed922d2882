/* Uses every function of dat.h, in the current folder, which is empty. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dat.h"

#define CHECK(condition)                                                    \
    do {                                                                    \
        if (!(condition)) {                                                 \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                        \
        }                                                                   \
    } while (0)

#define TABLE "out/tables/generated/orders/delta"
#define SPEC "schema: {id: int}\ncommits:\n  - append: [1, 2]\n  - append: [3]\n"

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void has_status(dat_result *result, dat_status status) {
    CHECK(dat_result_status(result) == status);
    CHECK(dat_result_error(result) == NULL);
    dat_result_free(result);
}

static void fails_with(dat_result *result, const char *cause) {
    CHECK(dat_result_status(result) == DAT_FAILED);
    CHECK(strstr(dat_result_error(result), cause));
    CHECK(dat_result_count(result) == 0);
    dat_result_free(result);
}

static void a_spec_builds_to_a_valid_table(void) {
    write_file("orders.yaml", SPEC);
    has_status(dat_build("orders.yaml", "out"), DAT_OK);
    has_status(dat_validate(TABLE, DAT_LATEST, 0), DAT_OK);
    has_status(dat_build_text("from_text", SPEC, "out"), DAT_OK);
    has_status(dat_validate("out/tables/generated/from_text/delta", 1, DAT_FOLLOW_OUTSIDE), DAT_OK);
}

static void a_mistake_has_its_place(void) {
    dat_result *result = dat_build_text("typo.yaml", "schema: {id: int}\ncommits:\n  - delete: idd = 1\n", "out");
    const dat_diagnostic *found = dat_result_diagnostic(result, 0);
    CHECK(dat_result_status(result) == DAT_INVALID && dat_result_count(result) == 1);
    CHECK(found->severity == DAT_ERROR && found->code / 1000 == 1);
    CHECK(strcmp(found->file, "typo.yaml") == 0 && found->line == 3 && found->column == 13);
    CHECK(found->row == -1 && found->field == NULL);
    CHECK(strstr(found->message, "idd") && strstr(found->help, "`id`") && strstr(found->text, "delete: idd = 1"));
    CHECK(dat_result_diagnostic(result, 1) == NULL);
    dat_result_free(result);
}

static void a_nul_does_not_cut_a_message_short(void) {
    dat_result *result = dat_build_text("nul", "schema: {id: int}\ncommits: [{append: [\"a\\0b\"]}]", "out");
    CHECK(strstr(dat_result_diagnostic(result, 0)->message, "b` does not fit"));
    dat_result_free(result);
}

static void a_fault_is_found_where_it_is(void) {
    const char *commit = "_delta_log/00000000000000000001.json";
    dat_result *result;
    write_file(TABLE "/_delta_log/00000000000000000001.json", "{\"add\":\n");
    result = dat_validate(TABLE, DAT_LATEST, 0);
    CHECK(dat_result_status(result) == DAT_INVALID && dat_result_omitted(result) == 0);
    CHECK(strcmp(dat_result_diagnostic(result, 0)->file, commit) == 0);
    CHECK(dat_result_diagnostic(result, 0)->line == 1 && dat_result_diagnostic(result, 0)->data_file == NULL);
    CHECK(dat_result_last_readable_version(result) == 0);
    CHECK(strstr(dat_result_json(result), "\"action\":\"cut_log\"") != NULL);
    dat_result_free(result);
    has_status(dat_validate(TABLE, 0, 0), DAT_OK);
}

static void flags_and_warnings_count(void) {
    const char *lost = "out/tables/invalid/lost/delta";
    has_status(dat_build_text("lost", SPEC "tamper: [{remove: {data: 0}}]\ninvalid: GONE\n", "out"), DAT_OK);
    has_status(dat_validate(lost, DAT_LATEST, 0), DAT_INVALID);
    has_status(dat_validate(lost, DAT_LATEST, DAT_LOG_ONLY), DAT_OK);
    has_status(dat_validate(lost, DAT_LATEST, DAT_QUICK), DAT_INVALID);
    has_status(dat_build_text("new", SPEC "features: [future]\ndiagnostics: [3103]\n", "out"), DAT_OK);
    has_status(dat_validate("out/tables/generated/new/delta", DAT_LATEST, 0), DAT_UNDECIDED);
}

static void wrong_arguments_are_errors(void) {
    fails_with(dat_build(NULL, "out"), "`specs` is NULL");
    fails_with(dat_build("orders.yaml", ""), "`out` is empty");
    fails_with(dat_build("absent.yaml", "out"), "absent.yaml");
    fails_with(dat_build_text("t", "\xff", "out"), "not UTF-8");
    fails_with(dat_validate(NULL, DAT_LATEST, 0), "`table` is NULL");
    fails_with(dat_validate("absent", DAT_LATEST, 0), "absent");
    fails_with(dat_validate(TABLE, 9, 0), "no version 9");
    fails_with(dat_validate(TABLE, -2, 0), "`version` is -2");
    fails_with(dat_validate(TABLE, DAT_LATEST, 64), "unknown bits");
    fails_with(NULL, "`result` is NULL");
    CHECK(dat_result_diagnostic(NULL, 0) == NULL && dat_result_omitted(NULL) == 0);
    CHECK(dat_result_last_readable_version(NULL) == -1 && dat_result_json(NULL) == NULL);
}

int main(void) {
    a_spec_builds_to_a_valid_table();
    a_mistake_has_its_place();
    a_nul_does_not_cut_a_message_short();
    a_fault_is_found_where_it_is();
    flags_and_warnings_count();
    wrong_arguments_are_errors();
    CHECK(strchr(dat_version(), '.'));
    printf("libdat %s: the C tests pass\n", dat_version());
    return 0;
}
