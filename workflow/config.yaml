# Folders with one file a genome. A genome that has an annotation is not annotated again.
proteins: null
annotations: null
gff: null

# Proteomes to compare the sequences with: a folder, or a zip from NCBI Datasets. With these, no
# annotation is needed, and `proteins` may also hold GenBank files or contigs.
references: null

# emapper or kofamscan, and the absolute path of its database. Without one, nothing is annotated.
annotator: emapper
database: null

# Fit a model on these genomes (300 or more); otherwise the built-in one serves.
fit: false
families: null

# Train a classifier for that model on one genome's known pairs; otherwise predictions use the
# built-in model and classifier.
train_on: null
direct: null
indirect: null

# The genomes to report on, with commas between; by default all.
genomes: null
