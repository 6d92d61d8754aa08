-- A database as version 0.1 made it, with named mistakes and a private exercise in three courses.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('003');
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	course_id INTEGER NOT NULL, 
	title VARCHAR NOT NULL, 
	opens_at DATETIME NOT NULL, 
	due_at DATETIME, 
	late_penalty FLOAT NOT NULL, 
	attempt_limit INTEGER, 
	hints BOOLEAN NOT NULL, 
	counterexamples BOOLEAN NOT NULL, 
	plots BOOLEAN NOT NULL, 
	solutions BOOLEAN NOT NULL, 
	FOREIGN KEY(course_id) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "assignments" VALUES(1,1,'Week 1','2027-01-04 12:11:26.882024',NULL,100.0,NULL,1,1,1,0);
INSERT INTO "assignments" VALUES(2,2,'Week 1','2027-01-04 12:11:27.399552',NULL,100.0,NULL,1,1,1,0);
INSERT INTO "assignments" VALUES(3,3,'Week 1','2027-01-04 12:11:27.482423',NULL,100.0,NULL,1,1,1,0);
CREATE TABLE authored (
	id VARCHAR NOT NULL, 
	published INTEGER, 
	is_public BOOLEAN NOT NULL, 
	is_exposed BOOLEAN NOT NULL, 
	revision INTEGER NOT NULL, 
	saved_by VARCHAR NOT NULL, 
	saved_at DATETIME NOT NULL, 
	draft VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "authored" VALUES('exam',2,0,0,2,'instructor@example.org','2027-01-04 12:11:31.671522','format: 1
title: Secret errors
prompt: Write `f`.
entrypoint: f
starter: |
  def f(*arguments):
      ...
solution: |
  import numpy as np

  def f(y, p):
      d = np.subtract(y, p)
      return round(float(np.abs(d).mean()), 4)
tests:
- call: f([0, 0, 0], [1, 2, 4])
- name: errors of both signs
  call: f([1, 5, 2], [2, 3, 2.625])
- name: random
  setup: y, p = rng.normal(size=(2, n))
  call: f(y, p)
  sizes:
  - 1
  - 7
  - 100
hints:
- Subtract first.
examples:
- call: f([1, 2], [2, 4])
compare:
  decimals: 4
mistakes:
- message: |
    You squared.
  code: |
    import numpy as np

    def f(y, p):
        d = np.subtract(y, p)
        return round(float((d ** 2).mean()), 4)
    # written by one
- message: You summed the errors.
  code: |
    import numpy as np

    def f(y, p):
        d = np.subtract(y, p)
        return round(float(np.abs(d).sum()), 4)
');
INSERT INTO "authored" VALUES('copy',NULL,0,0,1,'instructor@example.org','2027-01-04 12:11:36.350920','format: 1
title: Secret errors
prompt: Write `f`.
entrypoint: f
starter: |
  def f(*arguments):
      ...
solution: |
  import numpy as np

  def f(y, p):
      d = np.subtract(y, p)
      return round(float(np.abs(d).mean()), 4)
tests:
- call: f([0, 0, 0], [1, 2, 4])
- name: errors of both signs
  call: f([1, 5, 2], [2, 3, 2.625])
- name: random
  setup: y, p = rng.normal(size=(2, n))
  call: f(y, p)
  sizes:
  - 1
  - 7
  - 100
hints:
- Subtract first.
examples:
- call: f([1, 2], [2, 4])
compare:
  decimals: 4
mistakes:
- message: |
    You squared.
  code: |
    import numpy as np

    def f(y, p):
        d = np.subtract(y, p)
        return round(float((d ** 2).mean()), 4)
    # written by one
- message: You summed the errors.
  code: |
    import numpy as np

    def f(y, p):
        d = np.subtract(y, p)
        return round(float(np.abs(d).sum()), 4)
');
CREATE TABLE behaviours (
	assignment_id INTEGER NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	member_id INTEGER NOT NULL, 
	behaviour VARCHAR NOT NULL, 
	submission_id INTEGER NOT NULL, 
	PRIMARY KEY (assignment_id, exercise_id, member_id, behaviour), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "behaviours" VALUES(1,'exam',7,'4d537442bb24f46e',1);
INSERT INTO "behaviours" VALUES(1,'hinge-loss',7,'7d25e1518e33fa10',2);
INSERT INTO "behaviours" VALUES(1,'exam',3,'4d537442bb24f46e',3);
INSERT INTO "behaviours" VALUES(1,'hinge-loss',3,'211b8d75f54f00c4',4);
INSERT INTO "behaviours" VALUES(1,'hinge-loss',3,'7d25e1518e33fa10',5);
CREATE TABLE courses (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	title VARCHAR NOT NULL, 
	timezone VARCHAR NOT NULL, 
	join_code VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	UNIQUE (join_code)
);
INSERT INTO "courses" VALUES(1,'Learning machines','Europe/Paris','X2UFGT7W6H','2027-01-04 12:11:26.340201');
INSERT INTO "courses" VALUES(2,'Another course','Europe/Paris','R9DZHA3BUX','2027-01-04 12:11:26.485470');
INSERT INTO "courses" VALUES(3,'A third course','Europe/Paris','MGE22N5RFJ','2027-01-04 12:11:26.970333');
CREATE TABLE credentials (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	UNIQUE (digest)
);
CREATE TABLE drafts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id VARCHAR NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	saved_at DATETIME NOT NULL, 
	code VARCHAR NOT NULL, 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE TABLE editors (
	exercise_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	PRIMARY KEY (exercise_id, user_id), 
	FOREIGN KEY(exercise_id) REFERENCES authored (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "editors" VALUES('exam','5134d0fbe0ca87f60f6cb01fe68c000c');
INSERT INTO "editors" VALUES('copy','5134d0fbe0ca87f60f6cb01fe68c000c');
CREATE TABLE extensions (
	assignment_id INTEGER NOT NULL, 
	member_id INTEGER NOT NULL, 
	due_at DATETIME, 
	extra_attempts INTEGER NOT NULL, 
	PRIMARY KEY (assignment_id, member_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
CREATE TABLE items (
	assignment_id INTEGER NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	points FLOAT NOT NULL, 
	PRIMARY KEY (assignment_id, exercise_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "items" VALUES(1,'exam',0,10.0);
INSERT INTO "items" VALUES(1,'hinge-loss',1,10.0);
INSERT INTO "items" VALUES(2,'exam',0,10.0);
INSERT INTO "items" VALUES(3,'exam',0,10.0);
CREATE TABLE log_entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	course_id INTEGER NOT NULL, 
	member_id INTEGER, 
	actor VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	FOREIGN KEY(course_id) REFERENCES courses (id) ON DELETE CASCADE, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "log_entries" VALUES(1,1,NULL,'instructor@example.org','Made “Week 1”: exam (10), hinge-loss (10); opens Mon 4 Jan 2027, 13:11 CET; no due time; 100% a day late; unlimited attempts; locked: solutions.','2027-01-04 12:11:26.892619');
INSERT INTO "log_entries" VALUES(2,1,5,'instructor@example.org','Added as an instructor.','2027-01-04 12:11:27.023793');
INSERT INTO "log_entries" VALUES(3,2,NULL,'rival@example.org','Made “Week 1”: exam (10); opens Mon 4 Jan 2027, 13:11 CET; no due time; 100% a day late; unlimited attempts; locked: solutions.','2027-01-04 12:11:27.401451');
INSERT INTO "log_entries" VALUES(4,1,6,'instructor@example.org','Added as an instructor.','2027-01-04 12:11:27.439011');
INSERT INTO "log_entries" VALUES(5,3,NULL,'colleague@example.org','Made “Week 1”: exam (10); opens Mon 4 Jan 2027, 13:11 CET; no due time; 100% a day late; unlimited attempts; locked: solutions.','2027-01-04 12:11:27.484141');
INSERT INTO "log_entries" VALUES(6,1,5,'instructor@example.org','Removed from the course.','2027-01-04 12:11:27.515402');
INSERT INTO "log_entries" VALUES(7,1,NULL,'instructor@example.org','Added a mistake to exam: You squared.','2027-01-04 12:11:31.769174');
INSERT INTO "log_entries" VALUES(8,1,NULL,'instructor@example.org','Added a mistake to hinge-loss: You cubed.','2027-01-04 12:11:33.730902');
INSERT INTO "log_entries" VALUES(9,1,NULL,'instructor@example.org','Added a mistake to hinge-loss: Define `nothing`.','2027-01-04 12:11:36.252181');
CREATE TABLE members (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	course_id INTEGER NOT NULL, 
	user_id VARCHAR, 
	email VARCHAR NOT NULL, 
	teaches BOOLEAN NOT NULL, 
	is_active BOOLEAN NOT NULL, 
	name VARCHAR NOT NULL, 
	student_id VARCHAR NOT NULL, 
	canvas_id VARCHAR NOT NULL, 
	joined_at DATETIME NOT NULL, 
	UNIQUE (course_id, email), 
	FOREIGN KEY(course_id) REFERENCES courses (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES(1,1,'5134d0fbe0ca87f60f6cb01fe68c000c','instructor@example.org',1,1,'','','','2027-01-04 12:11:26.359989');
INSERT INTO "members" VALUES(2,2,'72a1dff1a3b684f17a49a13722ecf10c','rival@example.org',1,1,'','','','2027-01-04 12:11:26.490661');
INSERT INTO "members" VALUES(3,1,'b09c67d1662728a487cb548aae53660e','one@example.org',0,1,'','','','2027-01-04 12:11:26.664584');
INSERT INTO "members" VALUES(4,3,'f2103706ff086aee80cb00e68037e0ca','colleague@example.org',1,1,'','','','2027-01-04 12:11:26.971212');
INSERT INTO "members" VALUES(5,1,'72a1dff1a3b684f17a49a13722ecf10c','rival@example.org',0,0,'','','','2027-01-04 12:11:27.514221');
INSERT INTO "members" VALUES(6,1,'f2103706ff086aee80cb00e68037e0ca','colleague@example.org',1,1,'','','','2027-01-04 12:11:27.438176');
INSERT INTO "members" VALUES(7,1,'7cc4b3cb30254fde0db29c6f713b2727','two@example.org',0,1,'','','','2027-01-04 12:11:27.651842');
CREATE TABLE named_mistakes (
	course_id INTEGER NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	behaviour VARCHAR NOT NULL, 
	becomes VARCHAR NOT NULL, 
	message VARCHAR NOT NULL, 
	code VARCHAR, 
	PRIMARY KEY (course_id, exercise_id, behaviour), 
	FOREIGN KEY(course_id) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "named_mistakes" VALUES(1,'exam','4d537442bb24f46e','6de469eb209994ad','You squared.',NULL);
INSERT INTO "named_mistakes" VALUES(1,'hinge-loss','211b8d75f54f00c4','277168be5874b291','You cubed.','import numpy as np

def hinge_loss(y, s):
    return round(float((np.maximum(0, 1 - np.multiply(y, s)) ** 3).mean()), 4)
# written by one
');
INSERT INTO "named_mistakes" VALUES(1,'hinge-loss','7d25e1518e33fa10','e3d683a275f75ed2','Define `nothing`.','import numpy as np

def hinge_loss(y, s):
    return round(float(nothing), 4)
# written by one
');
CREATE TABLE overrides (
	assignment_id INTEGER NOT NULL, 
	member_id INTEGER NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	score FLOAT NOT NULL, 
	comment VARCHAR NOT NULL, 
	PRIMARY KEY (assignment_id, member_id, exercise_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
CREATE TABLE pending (
	submission_id INTEGER NOT NULL, 
	holder VARCHAR NOT NULL, 
	held_until DATETIME NOT NULL, 
	PRIMARY KEY (submission_id), 
	FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE
);
CREATE TABLE regrades (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	course_id INTEGER NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	exercise_version VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	total INTEGER NOT NULL, 
	done INTEGER NOT NULL, 
	holder VARCHAR NOT NULL, 
	held_until DATETIME NOT NULL, 
	started_at DATETIME NOT NULL, 
	FOREIGN KEY(course_id) REFERENCES courses (id) ON DELETE CASCADE
);
CREATE TABLE reruns (
	regrade_id INTEGER NOT NULL, 
	submission_id INTEGER NOT NULL, 
	status VARCHAR, 
	score FLOAT, 
	behaviour VARCHAR, 
	report VARCHAR, 
	PRIMARY KEY (regrade_id, submission_id), 
	FOREIGN KEY(regrade_id) REFERENCES regrades (id) ON DELETE CASCADE, 
	FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE
);
CREATE TABLE results (
	submission_id INTEGER NOT NULL, 
	exercise_version VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	score FLOAT NOT NULL, 
	behaviour VARCHAR NOT NULL, 
	graded_at DATETIME NOT NULL, 
	report VARCHAR NOT NULL, is_free BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (submission_id), 
	FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES(1,'436e5a3fbd1b61b4','wrong_answer',0.0,'4d537442bb24f46e','2027-01-04 12:11:28.204431','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"2.5","output":"","difference":"Expected 1.5, got 2.5.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"errors of both signs","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (1 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (2 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (3 of 3)","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected 1.5, but got 2.5.","Your result is wrong on every hidden test."],"counterexample":{"name":"Counterexample","hidden":false,"passed":false,"failure":"wrong_value","setup":"y = np.array([1.567693561374741])\np = np.array([-0.06934462750533517])","call":"f(y, p)","expected":"1.637","result":"2.6799","output":"","difference":"Expected 1.637, got 2.6799.","traceback":null,"grids":[]},"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(2,'94ca31a7194b6a23','error',0.0,'7d25e1518e33fa10','2027-01-04 12:11:30.381830','{"status":"error","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"error","setup":"","call":"hinge_loss([1, -1, 1], [0.5, -0.8, 1.5])","expected":"0.2333","result":null,"output":"","difference":null,"traceback":"Line 4, in hinge_loss\n    return round(float(something), 4)\n                       ^\nNameError: name ''something'' is not defined","grids":[]},{"name":"Example 2","hidden":false,"passed":false,"failure":"error","setup":"","call":"hinge_loss([1, -1], [2.0, -3.0])","expected":"0.0","result":null,"output":"","difference":null,"traceback":"Line 4, in hinge_loss\n    return round(float(something), 4)\n                       ^\nNameError: name ''something'' is not defined","grids":[]},{"name":"a margin of exactly 1","hidden":true,"passed":false,"failure":"error"},{"name":"scores with the wrong sign","hidden":true,"passed":false,"failure":"error"},{"name":"scores of zero","hidden":true,"passed":false,"failure":"error"},{"name":"one sample","hidden":true,"passed":false,"failure":"error"},{"name":"integer scores","hidden":true,"passed":false,"failure":"error"},{"name":"float labels and a list of scores","hidden":true,"passed":false,"failure":"error"},{"name":"very large scores","hidden":true,"passed":false,"failure":"error"},{"name":"random scores (1 of 3)","hidden":true,"passed":false,"failure":"error"},{"name":"random scores (2 of 3)","hidden":true,"passed":false,"failure":"error"},{"name":"random scores (3 of 3)","hidden":true,"passed":false,"failure":"error"},{"name":"double precision","hidden":true,"passed":false,"failure":"error"},{"name":"rounding only at the end","hidden":true,"passed":false,"failure":"error"}],"feedback":["Example 1: line 4, column 24, raised NameError: name ''something'' is not defined.","Your code stopped with an error on every hidden test."],"counterexample":{"name":"Counterexample","hidden":false,"passed":false,"failure":"error","setup":"y = np.array([1])\nscores = np.array([0.071])","call":"hinge_loss(y, scores)","expected":"0.929","result":null,"output":"","difference":null,"traceback":"Line 4, in hinge_loss\n    return round(float(something), 4)\n                       ^\nNameError: name ''something'' is not defined","grids":[]},"marks":[{"line":4,"column":24,"message":"Example 1: line 4, column 24, raised NameError: name ''something'' is not defined."}],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(3,'436e5a3fbd1b61b4','wrong_answer',0.0,'4d537442bb24f46e','2027-01-04 12:11:30.455542','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"2.5","output":"","difference":"Expected 1.5, got 2.5.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"errors of both signs","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (1 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (2 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (3 of 3)","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected 1.5, but got 2.5.","Your result is wrong on every hidden test."],"counterexample":{"name":"Counterexample","hidden":false,"passed":false,"failure":"wrong_value","setup":"y = np.array([1.567693561374741])\np = np.array([-0.06934462750533517])","call":"f(y, p)","expected":"1.637","result":"2.6799","output":"","difference":"Expected 1.637, got 2.6799.","traceback":null,"grids":[]},"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(4,'94ca31a7194b6a23','wrong_answer',0.1667,'211b8d75f54f00c4','2027-01-04 12:11:31.893686','{"status":"wrong_answer","score":0.1667,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"hinge_loss([1, -1, 1], [0.5, -0.8, 1.5])","expected":"0.2333","result":"0.0443","output":"","difference":"Expected 0.2333, got 0.0443.","traceback":null,"grids":[]},{"name":"Example 2","hidden":false,"passed":true,"failure":null,"setup":"","call":"hinge_loss([1, -1], [2.0, -3.0])","expected":"0.0","result":"0.0","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a margin of exactly 1","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"scores with the wrong sign","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"scores of zero","hidden":true,"passed":true,"failure":null},{"name":"one sample","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"integer scores","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"float labels and a list of scores","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"very large scores","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random scores (1 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random scores (2 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random scores (3 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"double precision","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"rounding only at the end","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected 0.2333, but got 0.0443.","Your result is wrong on the hidden tests “a margin of exactly 1”, “scores with the wrong sign”, “one sample”, “integer scores”, “float labels and a list of scores”, “very large scores” and 5 more."],"counterexample":{"name":"Counterexample","hidden":false,"passed":false,"failure":"wrong_value","setup":"y = np.array([1])\nscores = np.array([0.071])","call":"hinge_loss(y, scores)","expected":"0.929","result":"0.8018","output":"","difference":"Expected 0.929, got 0.8018.","traceback":null,"grids":[]},"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(5,'94ca31a7194b6a23','error',0.0,'7d25e1518e33fa10','2027-01-04 12:11:34.035088','{"status":"error","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"error","setup":"","call":"hinge_loss([1, -1, 1], [0.5, -0.8, 1.5])","expected":"0.2333","result":null,"output":"","difference":null,"traceback":"Line 4, in hinge_loss\n    return round(float(nothing), 4)\n                       ^\nNameError: name ''nothing'' is not defined","grids":[]},{"name":"Example 2","hidden":false,"passed":false,"failure":"error","setup":"","call":"hinge_loss([1, -1], [2.0, -3.0])","expected":"0.0","result":null,"output":"","difference":null,"traceback":"Line 4, in hinge_loss\n    return round(float(nothing), 4)\n                       ^\nNameError: name ''nothing'' is not defined","grids":[]},{"name":"a margin of exactly 1","hidden":true,"passed":false,"failure":"error"},{"name":"scores with the wrong sign","hidden":true,"passed":false,"failure":"error"},{"name":"scores of zero","hidden":true,"passed":false,"failure":"error"},{"name":"one sample","hidden":true,"passed":false,"failure":"error"},{"name":"integer scores","hidden":true,"passed":false,"failure":"error"},{"name":"float labels and a list of scores","hidden":true,"passed":false,"failure":"error"},{"name":"very large scores","hidden":true,"passed":false,"failure":"error"},{"name":"random scores (1 of 3)","hidden":true,"passed":false,"failure":"error"},{"name":"random scores (2 of 3)","hidden":true,"passed":false,"failure":"error"},{"name":"random scores (3 of 3)","hidden":true,"passed":false,"failure":"error"},{"name":"double precision","hidden":true,"passed":false,"failure":"error"},{"name":"rounding only at the end","hidden":true,"passed":false,"failure":"error"}],"feedback":["Example 1: line 4, column 24, raised NameError: name ''nothing'' is not defined.","Your code stopped with an error on every hidden test."],"counterexample":{"name":"Counterexample","hidden":false,"passed":false,"failure":"error","setup":"y = np.array([1])\nscores = np.array([0.071])","call":"hinge_loss(y, scores)","expected":"0.929","result":null,"output":"","difference":null,"traceback":"Line 4, in hinge_loss\n    return round(float(nothing), 4)\n                       ^\nNameError: name ''nothing'' is not defined","grids":[]},"marks":[{"line":4,"column":24,"message":"Example 1: line 4, column 24, raised NameError: name ''nothing'' is not defined."}],"traceback":null,"diagnosed":false}',0);
CREATE TABLE standings (
	member_id INTEGER NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	score FLOAT NOT NULL, 
	attempts INTEGER NOT NULL, 
	is_solved BOOLEAN NOT NULL, 
	is_late BOOLEAN NOT NULL, 
	is_overridden BOOLEAN NOT NULL, 
	best_id INTEGER, 
	last_at DATETIME, 
	PRIMARY KEY (member_id, assignment_id, exercise_id), 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE, 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "standings" VALUES(7,1,'exam',0.0,1,0,0,0,1,'2027-01-04 12:11:27.687824');
INSERT INTO "standings" VALUES(7,1,'hinge-loss',0.0,1,0,0,0,2,'2027-01-04 12:11:28.274452');
INSERT INTO "standings" VALUES(3,1,'exam',0.0,1,0,0,0,3,'2027-01-04 12:11:30.391723');
INSERT INTO "standings" VALUES(3,1,'hinge-loss',0.1667,2,0,0,0,4,'2027-01-04 12:11:33.862109');
CREATE TABLE submissions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id VARCHAR NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	code VARCHAR NOT NULL, 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "submissions" VALUES(1,'7cc4b3cb30254fde0db29c6f713b2727','exam','2027-01-04 12:11:27.687824','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float((d ** 2).mean()), 4)
');
INSERT INTO "submissions" VALUES(2,'7cc4b3cb30254fde0db29c6f713b2727','hinge-loss','2027-01-04 12:11:28.274452','import numpy as np

def hinge_loss(y, s):
    return round(float(something), 4)
');
INSERT INTO "submissions" VALUES(3,'b09c67d1662728a487cb548aae53660e','exam','2027-01-04 12:11:30.391723','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float((d ** 2).mean()), 4)
# written by one
');
INSERT INTO "submissions" VALUES(4,'b09c67d1662728a487cb548aae53660e','hinge-loss','2027-01-04 12:11:31.823233','import numpy as np

def hinge_loss(y, s):
    return round(float((np.maximum(0, 1 - np.multiply(y, s)) ** 3).mean()), 4)
# written by one
');
INSERT INTO "submissions" VALUES(5,'b09c67d1662728a487cb548aae53660e','hinge-loss','2027-01-04 12:11:33.862109','import numpy as np

def hinge_loss(y, s):
    return round(float(nothing), 4)
# written by one
');
CREATE TABLE unlocks (
	user_id VARCHAR NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	hints INTEGER NOT NULL, 
	gave_up_at DATETIME, 
	PRIMARY KEY (user_id, exercise_id), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE TABLE users (
	id VARCHAR NOT NULL, 
	email VARCHAR, 
	password_hash VARCHAR, 
	is_instructor BOOLEAN NOT NULL, 
	draft_key VARCHAR NOT NULL, 
	merged_into VARCHAR, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (email), 
	FOREIGN KEY(merged_into) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "users" VALUES('5134d0fbe0ca87f60f6cb01fe68c000c','instructor@example.org',NULL,1,'9f59132ccc0c18fe40184398f6e9cdf9ab9fc4a9e59def4684b8c594c5bba0ba',NULL,'2027-01-04 12:11:26.164695');
INSERT INTO "users" VALUES('72a1dff1a3b684f17a49a13722ecf10c','rival@example.org',NULL,1,'b1548d20e73d8a39c438be8feda3a21224fac711c87a9bd5ba2591ce9a4d92f3',NULL,'2027-01-04 12:11:26.412425');
INSERT INTO "users" VALUES('b09c67d1662728a487cb548aae53660e','one@example.org',NULL,0,'0b9556593f86bdf193f5a2ef7085c30a570bee33b7811f0c81cf63780ac600eb',NULL,'2027-01-04 12:11:26.544503');
INSERT INTO "users" VALUES('f2103706ff086aee80cb00e68037e0ca','colleague@example.org',NULL,1,'f76479fc21878b2e0fb25b2e800c3ca28918f910aad1f8c546d41b55282a700e',NULL,'2027-01-04 12:11:26.945848');
INSERT INTO "users" VALUES('7cc4b3cb30254fde0db29c6f713b2727','two@example.org',NULL,0,'3f5b8849314cb930bf7520377975f52db68af9336f0dbf257e0224af33e5f219',NULL,'2027-01-04 12:11:27.609877');
CREATE TABLE versions (
	exercise_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	digest VARCHAR NOT NULL, 
	author VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	published_at DATETIME NOT NULL, 
	text VARCHAR NOT NULL, 
	PRIMARY KEY (exercise_id, number), 
	FOREIGN KEY(exercise_id) REFERENCES authored (id) ON DELETE CASCADE
);
INSERT INTO "versions" VALUES('exam',1,'436e5a3fbd1b61b4','instructor@example.org','','2027-01-04 12:11:26.746368','format: 1
title: Secret errors
prompt: Write `f`.
entrypoint: f
starter: |
  def f(*arguments):
      ...
solution: |
  import numpy as np

  def f(y, p):
      d = np.subtract(y, p)
      return round(float(np.abs(d).mean()), 4)
tests:
- call: f([0, 0, 0], [1, 2, 4])
- name: errors of both signs
  call: f([1, 5, 2], [2, 3, 2.625])
- name: random
  setup: y, p = rng.normal(size=(2, n))
  call: f(y, p)
  sizes:
  - 1
  - 7
  - 100
hints:
- Subtract first.
examples:
- call: f([1, 2], [2, 4])
compare:
  decimals: 4
mistakes:
- message: You summed the errors.
  code: |
    import numpy as np

    def f(y, p):
        d = np.subtract(y, p)
        return round(float(np.abs(d).sum()), 4)
');
INSERT INTO "versions" VALUES('exam',2,'8ead541bbf82b98f','instructor@example.org','Added a mistake from a class''s submissions.','2027-01-04 12:11:31.699908','format: 1
title: Secret errors
prompt: Write `f`.
entrypoint: f
starter: |
  def f(*arguments):
      ...
solution: |
  import numpy as np

  def f(y, p):
      d = np.subtract(y, p)
      return round(float(np.abs(d).mean()), 4)
tests:
- call: f([0, 0, 0], [1, 2, 4])
- name: errors of both signs
  call: f([1, 5, 2], [2, 3, 2.625])
- name: random
  setup: y, p = rng.normal(size=(2, n))
  call: f(y, p)
  sizes:
  - 1
  - 7
  - 100
hints:
- Subtract first.
examples:
- call: f([1, 2], [2, 4])
compare:
  decimals: 4
mistakes:
- message: |
    You squared.
  code: |
    import numpy as np

    def f(y, p):
        d = np.subtract(y, p)
        return round(float((d ** 2).mean()), 4)
    # written by one
- message: You summed the errors.
  code: |
    import numpy as np

    def f(y, p):
        d = np.subtract(y, p)
        return round(float(np.abs(d).sum()), 4)
');
CREATE INDEX ix_users_merged_into ON users (merged_into);
CREATE INDEX ix_credentials_user_id ON credentials (user_id);
CREATE INDEX ix_submissions_by_user ON submissions (user_id, exercise_id, created_at);
CREATE INDEX ix_drafts_by_user ON drafts (user_id, exercise_id);
CREATE INDEX ix_editors_user_id ON editors (user_id);
CREATE INDEX ix_assignments_course_id ON assignments (course_id);
CREATE INDEX ix_members_user_id ON members (user_id);
CREATE INDEX ix_regrades_course_id ON regrades (course_id);
CREATE INDEX ix_behaviours_member_id ON behaviours (member_id);
CREATE INDEX ix_items_exercise_id ON items (exercise_id);
CREATE INDEX ix_log_entries_course_id ON log_entries (course_id);
CREATE INDEX ix_log_entries_member_id ON log_entries (member_id);
CREATE INDEX ix_reruns_submission_id ON reruns (submission_id);
CREATE INDEX ix_reruns_by_status ON reruns (regrade_id, status);
CREATE INDEX ix_standings_by_item ON standings (assignment_id, exercise_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('credentials',5);
INSERT INTO "sqlite_sequence" VALUES('courses',3);
INSERT INTO "sqlite_sequence" VALUES('members',7);
INSERT INTO "sqlite_sequence" VALUES('assignments',3);
INSERT INTO "sqlite_sequence" VALUES('log_entries',9);
INSERT INTO "sqlite_sequence" VALUES('submissions',5);
COMMIT;
