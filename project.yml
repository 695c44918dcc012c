title: spacy_cats
description: >-
  `spacy project run all` fine-tunes the shipped models on the samples in assets/, offline.
  For your own documents, add `. --vars.train PATH --vars.dev PATH --vars.test PATH`.

vars:
  # Files, folders or archives that `spacy-cats convert` reads.
  train: assets/train
  dev: assets/dev
  # Left at dev, the scores after training are too good, since dev chose the model and thresholds.
  test: ${vars.dev}
  lang: en
  config: config.cfg
  max_steps: 200
  gpu: -1
  # Passed on to recipes/project.yml, which explains them.
  corpora: recipes/assets
  sections: recipes/assets/sections
  vectors: en_core_web_lg
  german_vectors: de_core_news_lg
  seeds: 3
  bf16: false

directories: [corpus, metrics, training]

workflows:
  all: [convert, train, calibrate, evaluate]

commands:
  - name: convert
    help: Turn the corpus into DocBins.
    script:
      - python -m spacy_cats convert "${vars.train}" --output corpus/train --lang ${vars.lang}
      - python -m spacy_cats convert "${vars.dev}" --output corpus/dev --lang ${vars.lang}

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
      - python -m spacy_cats evaluate auto "${vars.test}" --lang ${vars.lang} --output metrics/before.json
      - python -m spacy_cats evaluate training/calibrated "${vars.test}" --output metrics/after.json

  - name: shipped
    help: Rebuild the shipped models. See docs/recipes.md for this and the next two.
    script:
      - >-
        python -m recipes shipped "corpora=${vars.corpora}" "sections=${vars.sections}"
        gpu=${vars.gpu} bf16=${vars.bf16}

  - name: cats
    help: Rebuild the tables of the CATS paper.
    script:
      - >-
        python -m recipes cats "corpora=${vars.corpora}" "sections=${vars.sections}" seeds=${vars.seeds}
        "vectors=${vars.vectors}" "german_vectors=${vars.german_vectors}" bf16=${vars.bf16}

  - name: tony
    help: Rebuild the tables of the ToNy paper.
    script:
      - >-
        python -m recipes tony "corpora=${vars.corpora}" seeds=${vars.seeds}
        "vectors=${vars.vectors}" "german_vectors=${vars.german_vectors}"
