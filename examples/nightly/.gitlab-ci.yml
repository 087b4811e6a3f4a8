# Set these CI/CD variables, and add a pipeline schedule for the default branch:
#
#   HOLDFAST_IMAGE          a container image with your build tools and Holdfast
#   HOLDFAST_REMOTE_CACHE   the cache's URL
#   HOLDFAST_READ_TOKEN     masked
#   HOLDFAST_WRITE_TOKEN    masked and protected, so that no merge request sees it
#
# The report holds your source code, and goes to GitLab Pages: check who can read that site.
stages: [test, deploy]

holdfast-gate:
  stage: test
  image: $HOLDFAST_IMAGE
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0 # the base must be in the clone
  script:
    - HOLDFAST_REMOTE_TOKEN="$HOLDFAST_READ_TOKEN" ci/gate "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  artifacts:
    when: always
    expose_as: Holdfast changes
    paths: [holdfast-out/changes.html, holdfast-out/changes.sarif, holdfast-out/changes.md]

holdfast-nightly:
  stage: test
  image: $HOLDFAST_IMAGE
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - HOLDFAST_REMOTE_TOKEN="$HOLDFAST_WRITE_TOKEN" ci/nightly
  artifacts:
    when: always
    paths: [holdfast-out/site, holdfast-out/changes.sarif]

# The report is published also on a night when a fact broke.
pages:
  stage: deploy
  image: $HOLDFAST_IMAGE
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
      when: always
  script:
    - test -s holdfast-out/site/index.html
    - cp -r holdfast-out/site public
  artifacts:
    paths: [public]
