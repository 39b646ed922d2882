name: Delta Acceptance Testing
description: Installs a released dat, tests a Delta Lake engine with it, and keeps the reports.

inputs:
  engine:
    description: An engine that `dat engines` lists. It is installed, unless `python` or `jars` provides it.
  engine-cmd:
    description: The command that starts an adapter of your own.
  python:
    description: The Python or virtual environment that has your build of `engine`.
  jars:
    description: The jars, or folders of jars, of your build of `spark` or `kernel-java`, one on each line.
  known-failures:
    description: The list of known failures to hold the engine to.
  baseline:
    description: An earlier JSON report. The step then fails only on a regression.
  only:
    description: Globs of the tables or checks to take, one on each line.
  exclude:
    description: Globs of the tables or checks to leave out, one on each line.
  tag:
    description: Tags of the tables to take, one on each line.
  feature:
    description: Table features of the tables to take, one on each line.
  shard:
    description: K/N, to take the Kth of N even parts of the selection.
  options:
    description: Other options of `dat test`, such as `--writer --store s3`. They are split at white space.
  specs:
    description: A spec or a folder of specs, to test in place of the standard suite.
  artifact:
    description: The name of the artifact that keeps the reports. If it is empty, none is uploaded.
    default: dat-${{ github.job }}-${{ strategy.job-index }}
  install-only:
    description: If `true`, dat is put on the PATH and nothing is tested.
    default: "false"
  release:
    description: A URL or a folder with the files of this action's release, in place of GitHub's.

outputs:
  reports:
    description: The folder with report.json, report.html, report.md and report.xml.
    value: ${{ steps.test.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Install dat
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_RELEASE: ${{ inputs.release }}
      run: '"$GITHUB_ACTION_PATH/scripts/action/install"'

    - name: Provide the suite
      id: suite
      if: inputs.install-only != 'true'
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_RELEASE: ${{ inputs.release }}
        INPUT_SPECS: ${{ inputs.specs }}
      run: '"$GITHUB_ACTION_PATH/scripts/action/suite"'

    - name: Test the engine
      id: test
      if: inputs.install-only != 'true'
      shell: bash
      env:
        SUITE: ${{ steps.suite.outputs.folder }}
        INPUT_ENGINE: ${{ inputs.engine }}
        INPUT_ENGINE_CMD: ${{ inputs.engine-cmd }}
        INPUT_PYTHON: ${{ inputs.python }}
        INPUT_JARS: ${{ inputs.jars }}
        INPUT_KNOWN_FAILURES: ${{ inputs.known-failures }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_ONLY: ${{ inputs.only }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_TAG: ${{ inputs.tag }}
        INPUT_FEATURE: ${{ inputs.feature }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/scripts/action/test"'

    - name: Keep the reports
      if: ${{ !cancelled() && steps.test.outputs.reports != '' && inputs.artifact != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.test.outputs.reports }}
