title: spacy_cats
description: >-
  `spacy project run all` fine-tunes the shipped models on the samples in assets/, offline.
  For your own documents, add `. --vars.train PATH`, and `--vars.dev` and `--vars.test` if you have them.

vars:
  # Files, folders or archives that `spacy-cats convert` reads: topics, EDUs, connectives or trees.
  train: assets/train
  # With auto, a folder named train brings the folders dev and test beside it. Where there are
  # none, a tenth of the training documents is held out for each.
  dev: auto
  test: auto
  lang: en
  config: config.cfg
  max_steps: 200
  gpu: -1

directories: [corpus, metrics, training]

workflows:
  all: [convert, train, calibrate, evaluate]

commands:
  - name: convert
    help: Turn the corpus into DocBins for training, dev and test.
    script:
      - >-
        python -m spacy_cats make-splits "${vars.train}" "${vars.dev}" "${vars.test}" corpus
        --lang ${vars.lang}

  - name: train
    help: Fine-tune, or train from scratch, as the config says.
    script:
      - >-
        python -m spacy train ${vars.config} --output training/own --gpu-id ${vars.gpu}
        --paths.train corpus/train --paths.dev corpus/dev
        --nlp.lang ${vars.lang} --training.max_steps ${vars.max_steps}
    deps:
      - ${vars.config}
      - corpus/train
      - corpus/dev
    outputs:
      - training/own/model-best

  - name: calibrate
    help: Choose the thresholds on the dev set.
    script:
      - python -m spacy_cats calibrate training/own/model-best corpus/dev --output training/calibrated
    deps:
      - training/own/model-best
      - corpus/dev
    outputs:
      - training/calibrated

  - name: evaluate
    help: Print the test set's scores before training, and then after it.
    script:
      - python -m spacy_cats evaluate auto corpus/test --lang ${vars.lang} --output metrics/before.json
      - python -m spacy_cats evaluate training/calibrated corpus/test --output metrics/after.json
