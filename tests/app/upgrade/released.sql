-- A synthetic term, made by driving the first release (revision 003). Its own answers are in answers.json.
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
INSERT INTO "assignments" VALUES(1,1,'Week 1','2025-01-04 12:07:06.689217','2130-01-10 12:00:00.000000',30.0,NULL,1,1,1,0);
INSERT INTO "assignments" VALUES(2,1,'Exam','2025-01-04 12:07:06.766008','2130-02-01 12:00:00.000000',100.0,2,0,1,1,0);
INSERT INTO "assignments" VALUES(3,1,'Quiz','2025-01-04 12:07:06.812033','2130-01-05 12:00:00.000000',100.0,1,1,1,1,0);
INSERT INTO "assignments" VALUES(4,1,'Unopened','2139-12-31 23:00:00.000000',NULL,100.0,NULL,1,1,1,0);
INSERT INTO "assignments" VALUES(5,1,'Due before it opened','2025-01-04 12:07:06.892061','2020-01-01 22:59:59.000000',100.0,NULL,1,1,1,0);
INSERT INTO "assignments" VALUES(6,2,'Week 1','2025-01-04 12:07:07.002496',NULL,100.0,2,1,1,1,0);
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
INSERT INTO "authored" VALUES('exam',3,0,0,2,'instructor@example.org','2025-01-04 12:07:14.942358','format: 1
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
INSERT INTO "authored" VALUES('resit',2,1,0,1,'instructor@example.org','2025-01-04 12:07:05.494122','format: 1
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
INSERT INTO "authored" VALUES('unpublished',NULL,0,1,1,'instructor@example.org','2025-01-04 12:07:15.283859','format: 1
title: Doubling
prompt: ''Return twice each number, like a photocopier: $y_i = 2 x_i$.''
entrypoint: f
starter: |
  def f(*arguments):
      ...
solution: |
  import numpy as np

  def f(x):
      return 2 * np.asarray(x)
  # SOLUTIONMARK
tests:
- name: a large value
  call: f([-918273.0])
- setup: x = [918273.0, -1.0]
  call: f(x)
- name: checked
  call: f([-918273.0])
  check: assert result[0] == expected[0], ''CHECKMARK''
difficulty: easy
order: 1
hints:
- FIRSTHINT
- SECONDHINT
examples:
- call: f([1.0, -2.0, 3.0])
mistakes:
- message: You halved it.
  code: |
    def f(x):
        return [v / 2 for v in x]  # MISTAKEMARK
alternatives:
- |
  def f(x):
      return [v + v for v in x]  # ALTERNATIVEMARK
follow_up:
  question: Why twice?
  answer: ANSWERMARK
plots:
- title: A line
  curves:
  - x: ''[-1, 0, 1]''
    y: f([-1, 0, 1])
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
INSERT INTO "behaviours" VALUES(2,'exam',4,'f012fd38a28e1662',5);
INSERT INTO "behaviours" VALUES(1,'resit',4,'f012fd38a28e1662',6);
INSERT INTO "behaviours" VALUES(6,'resit',15,'f012fd38a28e1662',6);
INSERT INTO "behaviours" VALUES(6,'resit',16,'9c92a3f1d83a6560',11);
INSERT INTO "behaviours" VALUES(2,'exam',7,'f012fd38a28e1662',16);
INSERT INTO "behaviours" VALUES(2,'exam',7,'9c92a3f1d83a6560',17);
INSERT INTO "behaviours" VALUES(2,'exam',12,'f012fd38a28e1662',19);
INSERT INTO "behaviours" VALUES(2,'exam',12,'9c92a3f1d83a6560',20);
INSERT INTO "behaviours" VALUES(1,'doubling',10,'88a3da1eff2ad9d4',32);
INSERT INTO "behaviours" VALUES(1,'doubling',8,'88a3da1eff2ad9d4',24);
INSERT INTO "behaviours" VALUES(1,'doubling',4,'88a3da1eff2ad9d4',3);
INSERT INTO "behaviours" VALUES(1,'doubling',12,'88a3da1eff2ad9d4',22);
INSERT INTO "behaviours" VALUES(3,'doubling',10,'88a3da1eff2ad9d4',32);
INSERT INTO "behaviours" VALUES(3,'doubling',8,'88a3da1eff2ad9d4',24);
INSERT INTO "behaviours" VALUES(3,'doubling',4,'88a3da1eff2ad9d4',3);
INSERT INTO "behaviours" VALUES(3,'doubling',12,'88a3da1eff2ad9d4',22);
INSERT INTO "behaviours" VALUES(6,'doubling',15,'88a3da1eff2ad9d4',3);
INSERT INTO "behaviours" VALUES(1,'resit',5,'9c92a3f1d83a6560',11);
CREATE TABLE courses (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	title VARCHAR NOT NULL, 
	timezone VARCHAR NOT NULL, 
	join_code VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	UNIQUE (join_code)
);
INSERT INTO "courses" VALUES(1,'Learning machines','Europe/Paris','J7SM42MZX5','2025-01-04 12:07:05.293395');
INSERT INTO "courses" VALUES(2,'Another course','Europe/Paris','MHUTJ5ZUU6','2025-01-04 12:07:05.357013');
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
INSERT INTO "credentials" VALUES(1,'33e2c6a059d90962f89874e6b7b01c62','session','b9f5ef291e39b99a5f05a3d8a9980500671171c490d1b987ccfd1ec75515147a','','2025-01-04 12:07:05.157250','2027-02-03 12:07:05.157134');
INSERT INTO "credentials" VALUES(2,'d645ff9c309533134c09e14867f77330','session','9d8d233504ef33cf8e67baf2a41bf34eba91523afd49dffe61dce50c85f3a85f','','2025-01-04 12:07:05.334463','2027-02-03 12:07:05.334356');
INSERT INTO "credentials" VALUES(3,'c2ce1c2d5226fb9b69b28d59a307bac3','session','0d17fd0c5937f46d6e7c5358089af0a7837f8552c80fd021217a767d4c589f20','','2025-01-04 12:07:05.574321','2027-02-03 12:07:05.574198');
INSERT INTO "credentials" VALUES(4,'a6d0664caa37781e54225aa17138d31f','session','3d9b780ca82eb46712fe621462cc13900292492d683252af8b11e2c190b925b5','','2025-01-04 12:07:05.984777','2027-02-03 12:07:05.984675');
INSERT INTO "credentials" VALUES(5,'b4990340f5dc560b86fbff1af9444d17','session','dc66089471c9cdd8aac11844a506803eba4ba6216042b02cd3d2209ec0c81b70','','2025-01-04 12:07:06.063525','2027-02-03 12:07:06.063426');
INSERT INTO "credentials" VALUES(6,'4a175a65be00264e5c687a625ca465d4','session','bed111d62f69e3b113228f2bcb6cb58460f80fade3a0723b86df0bd9f56fda07','','2025-01-04 12:07:06.180745','2027-02-03 12:07:06.180625');
INSERT INTO "credentials" VALUES(7,'c9b9e03ca557cd7f08fd5c15dd76908b','session','1dcfb208d367226722341cdc296816d94a766901a4019d921cad29836c069051','','2025-01-04 12:07:06.227588','2027-02-03 12:07:06.227486');
INSERT INTO "credentials" VALUES(8,'6aa1fca21db98fde339aaa68848222f9','session','8ac3b3391be3afd741e2c12de2c5e1c0d0683894740e3f077de939aee7ea8936','','2025-01-04 12:07:06.280772','2027-02-03 12:07:06.280674');
INSERT INTO "credentials" VALUES(9,'c1f0be96d53af21d086ccdc17c467c90','session','1adc2697f22a1212278739e0544891ac62edcf5355dd801cfcd09f394dd9c461','','2025-01-04 12:07:06.328284','2027-02-03 12:07:06.328195');
INSERT INTO "credentials" VALUES(10,'986417d294b7830e42a7c7ca97ded68e','session','b95100205fc234b2bd5efa0260ce58958db4c98970dc817263e6b70ceb0f5a7d','','2025-01-04 12:07:06.371000','2027-02-03 12:07:06.370911');
INSERT INTO "credentials" VALUES(11,'617361118ee2c66e1fcb1fc3ab4154f8','session','7ed9f0b208809090d15a8e9f1621fc7ea18194aa78d3e4240530d32f87dc90ee','','2025-01-04 12:07:06.413532','2027-02-03 12:07:06.413447');
INSERT INTO "credentials" VALUES(12,'1664cc1a96cd29a5c52d72dc9b3735f3','session','ef7f2959e5649ec16b207c4c1302ff571cccfab1099650e442f127e52730342f','','2025-01-04 12:07:06.447617','2027-02-03 12:07:06.447530');
INSERT INTO "credentials" VALUES(13,'173a2c569036b83e404630f99b11e201','session','2c7945c7e933d53a74f8563df5384083f4199f4d104b03cc03003418a855bdb1','','2025-01-04 12:07:06.496315','2027-02-03 12:07:06.496230');
INSERT INTO "credentials" VALUES(14,'46b2b1dca4bdcc209a16fd45b1c90639','session','3f39be549b53067004a0651e8107e500dcc2bfaee2677881c0c23ec49085ac39','','2025-01-04 12:07:06.551655','2027-02-03 12:07:06.551570');
INSERT INTO "credentials" VALUES(16,'6aa1fca21db98fde339aaa68848222f9','session','415c0107ebd04d59d5898c53aeb1df2a2219fbaf6b3ecc504a894dde07df8fc3','A browser','2025-01-04 12:07:10.332536','2027-02-03 12:07:10.332387');
INSERT INTO "credentials" VALUES(17,'93bc39ff304a4615c3ce64d18df0b727','session','7bedc718c3a3393de26003d1a5e46c6ec4c70a406dce2ea370f7a78eb86f5b25','','2025-01-04 12:07:12.959353','2027-02-03 12:07:12.959257');
CREATE TABLE drafts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id VARCHAR NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	saved_at DATETIME NOT NULL, 
	code VARCHAR NOT NULL, 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES(1,'6aa1fca21db98fde339aaa68848222f9','doubling',1,'2025-01-04 12:07:10.037116','# typed as a guest
');
INSERT INTO "drafts" VALUES(2,'6aa1fca21db98fde339aaa68848222f9','doubling',1,'2025-01-04 12:07:10.108832','# typed signed in
');
INSERT INTO "drafts" VALUES(3,'a6d0664caa37781e54225aa17138d31f','doubling',2,'2025-01-04 12:07:13.399506','# second, é
');
INSERT INTO "drafts" VALUES(4,'a6d0664caa37781e54225aa17138d31f','doubling',1,'2025-01-04 12:07:13.445201','# another tab
');
INSERT INTO "drafts" VALUES(5,'b4990340f5dc560b86fbff1af9444d17','exam',1,'2025-01-04 12:07:13.479257','# exam draft
');
CREATE TABLE editors (
	exercise_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	PRIMARY KEY (exercise_id, user_id), 
	FOREIGN KEY(exercise_id) REFERENCES authored (id) ON DELETE CASCADE, 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "editors" VALUES('exam','33e2c6a059d90962f89874e6b7b01c62');
INSERT INTO "editors" VALUES('resit','33e2c6a059d90962f89874e6b7b01c62');
INSERT INTO "editors" VALUES('unpublished','33e2c6a059d90962f89874e6b7b01c62');
CREATE TABLE extensions (
	assignment_id INTEGER NOT NULL, 
	member_id INTEGER NOT NULL, 
	due_at DATETIME, 
	extra_attempts INTEGER NOT NULL, 
	PRIMARY KEY (assignment_id, member_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "extensions" VALUES(2,7,'2130-02-03 11:00:00.000000',1);
INSERT INTO "extensions" VALUES(3,12,'2130-01-07 11:00:00.000000',0);
CREATE TABLE items (
	assignment_id INTEGER NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	points FLOAT NOT NULL, 
	PRIMARY KEY (assignment_id, exercise_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "items" VALUES(1,'doubling',0,3.125);
INSERT INTO "items" VALUES(1,'resit',1,10.0);
INSERT INTO "items" VALUES(2,'exam',0,25.0);
INSERT INTO "items" VALUES(3,'doubling',0,10.0);
INSERT INTO "items" VALUES(4,'doubling',0,10.0);
INSERT INTO "items" VALUES(5,'hinge-loss',0,10.0);
INSERT INTO "items" VALUES(6,'resit',0,10.0);
INSERT INTO "items" VALUES(6,'doubling',1,10.0);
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
INSERT INTO "log_entries" VALUES(1,1,NULL,'instructor@example.org','Made “Week 1”: doubling (3.125), resit (10); opens Sat 4 Jan 2025, 13:07 CET; due Tue 10 Jan 2130, 13:00 CET; 30% a day late; unlimited attempts; locked: solutions.','2025-01-04 12:07:06.693494');
INSERT INTO "log_entries" VALUES(2,1,NULL,'instructor@example.org','Made “Exam”: exam (25); opens Sat 4 Jan 2025, 13:07 CET; due Wed 1 Feb 2130, 13:00 CET; 100% a day late; 2 attempts; locked: hints, solutions.','2025-01-04 12:07:06.767717');
INSERT INTO "log_entries" VALUES(3,1,NULL,'instructor@example.org','Made “Quiz”: doubling (10); opens Sat 4 Jan 2025, 13:07 CET; due Thu 5 Jan 2130, 13:00 CET; 100% a day late; 1 attempts; locked: solutions.','2025-01-04 12:07:06.820856');
INSERT INTO "log_entries" VALUES(4,1,NULL,'instructor@example.org','Made “Unopened”: doubling (10); opens Fri 1 Jan 2140, 00:00 CET; no due time; 100% a day late; unlimited attempts; locked: solutions.','2025-01-04 12:07:06.855010');
INSERT INTO "log_entries" VALUES(5,1,NULL,'instructor@example.org','Made “Due before it opened”: hinge-loss (10); opens Sat 4 Jan 2025, 13:07 CET; due Wed 1 Jan 2020, 23:59 CET; 100% a day late; unlimited attempts; locked: solutions.','2025-01-04 12:07:06.898178');
INSERT INTO "log_entries" VALUES(6,2,NULL,'rival@example.org','Made “Week 1”: resit (10), doubling (10); opens Sat 4 Jan 2025, 13:07 CET; no due time; 100% a day late; 2 attempts; locked: solutions.','2025-01-04 12:07:07.004233');
INSERT INTO "log_entries" VALUES(7,1,7,'instructor@example.org','“Exam”: due Fri 3 Feb 2130, 12:00 CET, and 1 extra attempts.','2025-01-04 12:07:08.595601');
INSERT INTO "log_entries" VALUES(8,1,12,'instructor@example.org','“Quiz”: due Sat 7 Jan 2130, 12:00 CET, and 0 extra attempts.','2025-01-04 12:07:09.739929');
INSERT INTO "log_entries" VALUES(9,1,9,'instructor@example.org','Removed from the course.','2025-01-04 12:07:10.746475');
INSERT INTO "log_entries" VALUES(10,1,13,'instructor@example.org','Added as an instructor.','2025-01-04 12:07:11.193462');
INSERT INTO "log_entries" VALUES(11,1,14,'instructor@example.org','Added as an instructor.','2025-01-04 12:07:11.324893');
INSERT INTO "log_entries" VALUES(12,1,14,'instructor@example.org','Removed from the course.','2025-01-04 12:07:11.458581');
INSERT INTO "log_entries" VALUES(13,1,NULL,'instructor@example.org','Applied a regrade of 11 submissions to doubling.','2025-01-04 12:07:12.890616');
INSERT INTO "log_entries" VALUES(14,1,NULL,'instructor@example.org','Imported a roster: 3 added, 1 changed.','2025-01-04 12:07:13.016359');
INSERT INTO "log_entries" VALUES(15,1,18,'instructor@example.org','“Exam”, exam: from 0% to 55.5%. Agreed in person.','2025-01-04 12:07:13.126682');
INSERT INTO "log_entries" VALUES(16,1,5,'instructor@example.org','“Week 1”, doubling: from 100% to 0%. Agreed in person.','2025-01-04 12:07:13.231940');
INSERT INTO "log_entries" VALUES(17,1,NULL,'instructor@example.org','Added a mistake to doubling: Mind the sign.','2025-01-04 12:07:14.058944');
INSERT INTO "log_entries" VALUES(18,1,NULL,'instructor@example.org','Added a mistake to exam: Mind the sign.','2025-01-04 12:07:15.045451');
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
INSERT INTO "members" VALUES(1,1,'33e2c6a059d90962f89874e6b7b01c62','instructor@example.org',1,1,'','','','2025-01-04 12:07:05.308438');
INSERT INTO "members" VALUES(2,2,'d645ff9c309533134c09e14867f77330','rival@example.org',1,1,'','','','2025-01-04 12:07:05.362087');
INSERT INTO "members" VALUES(3,1,'c2ce1c2d5226fb9b69b28d59a307bac3','early@example.org',0,1,'','','','2025-01-04 12:07:05.873241');
INSERT INTO "members" VALUES(4,1,'a6d0664caa37781e54225aa17138d31f','one@example.org',0,1,'Learner One','007','','2025-01-04 12:07:06.033406');
INSERT INTO "members" VALUES(5,1,'b4990340f5dc560b86fbff1af9444d17','two@example.org',0,1,'','','','2025-01-04 12:07:06.108544');
INSERT INTO "members" VALUES(6,1,'4a175a65be00264e5c687a625ca465d4','late@example.org',0,1,'','','','2025-01-04 12:07:06.204610');
INSERT INTO "members" VALUES(7,1,'c9b9e03ca557cd7f08fd5c15dd76908b','extended@example.org',0,1,'','','','2025-01-04 12:07:06.263489');
INSERT INTO "members" VALUES(8,1,'6aa1fca21db98fde339aaa68848222f9','merged@example.org',0,1,'','','','2025-01-04 12:07:06.307416');
INSERT INTO "members" VALUES(9,1,'c1f0be96d53af21d086ccdc17c467c90','removed@example.org',0,0,'','','','2025-01-04 12:07:06.350717');
INSERT INTO "members" VALUES(10,1,'986417d294b7830e42a7c7ca97ded68e','faulted@example.org',0,1,'','','','2025-01-04 12:07:06.398283');
INSERT INTO "members" VALUES(11,1,'617361118ee2c66e1fcb1fc3ab4154f8','waiting@example.org',0,1,'','','','2025-01-04 12:07:06.426841');
INSERT INTO "members" VALUES(12,1,'1664cc1a96cd29a5c52d72dc9b3735f3','practised@example.org',0,1,'','','','2025-01-04 12:07:06.472739');
INSERT INTO "members" VALUES(13,1,'173a2c569036b83e404630f99b11e201','promoted@example.org',1,1,'','','','2025-01-04 12:07:06.532891');
INSERT INTO "members" VALUES(14,1,'46b2b1dca4bdcc209a16fd45b1c90639','demoted@example.org',0,1,'','','','2025-01-04 12:07:11.453110');
INSERT INTO "members" VALUES(15,2,'a6d0664caa37781e54225aa17138d31f','one@example.org',0,1,'','','','2025-01-04 12:07:06.930084');
INSERT INTO "members" VALUES(16,2,'b4990340f5dc560b86fbff1af9444d17','two@example.org',0,1,'','','','2025-01-04 12:07:06.962861');
INSERT INTO "members" VALUES(17,1,'93bc39ff304a4615c3ce64d18df0b727','listed@example.org',0,1,'Listed Learner','008','','2025-01-04 12:07:13.005303');
INSERT INTO "members" VALUES(18,1,NULL,'absent@example.org',0,1,'Absent Learner','009','','2025-01-04 12:07:13.016082');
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
INSERT INTO "named_mistakes" VALUES(1,'doubling','88a3da1eff2ad9d4','15ef4a9e0c0991f9','Mind the sign.','import numpy as np

def f(x):
    return np.abs(x) * 2
');
INSERT INTO "named_mistakes" VALUES(1,'exam','f012fd38a28e1662','15ef4a9e0c0991f9','Mind the sign.',NULL);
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
INSERT INTO "overrides" VALUES(2,18,'exam',0.555,'Agreed in person.');
INSERT INTO "overrides" VALUES(1,5,'doubling',0.0,'Agreed in person.');
CREATE TABLE pending (
	submission_id INTEGER NOT NULL, 
	holder VARCHAR NOT NULL, 
	held_until DATETIME NOT NULL, 
	PRIMARY KEY (submission_id), 
	FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE
);
INSERT INTO "pending" VALUES(35,'ea38e829cf42d180','2025-01-04 12:07:27.517660');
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
INSERT INTO "regrades" VALUES(1,1,'doubling','20113a177ac21536','applied',11,11,'ea38e829cf42d180','2025-01-04 12:08:12.747550','2025-01-04 12:07:11.813218');
INSERT INTO "regrades" VALUES(2,1,'resit','436e5a3fbd1b61b4','ready',6,6,'ea38e829cf42d180','2025-01-04 12:08:16.507055','2025-01-04 12:07:15.543385');
INSERT INTO "regrades" VALUES(3,1,'exam','436e5a3fbd1b61b4','running',11,1,'ea38e829cf42d180','2025-01-04 12:07:17.429175','2025-01-04 12:07:16.814698');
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
INSERT INTO "reruns" VALUES(2,33,'accepted',1.0,'','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null},{"name":"errors of both signs","hidden":true,"passed":true,"failure":null},{"name":"random (1 of 3)","hidden":true,"passed":true,"failure":null},{"name":"random (2 of 3)","hidden":true,"passed":true,"failure":null},{"name":"random (3 of 3)","hidden":true,"passed":true,"failure":null}],"feedback":["All 6 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}');
INSERT INTO "reruns" VALUES(2,13,'wrong_answer',0.5833,'b2670e4551265715','{"status":"wrong_answer","score":0.5833,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null},{"name":"errors of both signs","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (1 of 3)","hidden":true,"passed":true,"failure":null},{"name":"random (2 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (3 of 3)","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["On every input tried, your result should be 0 or more, but it is sometimes negative.","The counterexample `y = np.array([1.567693561374741]); p = np.array([-0.06934462750533517]); f(y, p)`: expected 1.637, but got -1.637.","Your result is wrong on the hidden tests “errors of both signs”, “random (2 of 3)” and “random (3 of 3)”."],"counterexample":{"name":"Counterexample","hidden":false,"passed":false,"failure":"wrong_value","setup":"y = np.array([1.567693561374741])\np = np.array([-0.06934462750533517])","call":"f(y, p)","expected":"1.637","result":"-1.637","output":"","difference":"Expected 1.637, got -1.637.","traceback":null,"grids":[]},"marks":[],"traceback":null,"diagnosed":false}');
INSERT INTO "reruns" VALUES(2,14,'accepted',1.0,'','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null},{"name":"errors of both signs","hidden":true,"passed":true,"failure":null},{"name":"random (1 of 3)","hidden":true,"passed":true,"failure":null},{"name":"random (2 of 3)","hidden":true,"passed":true,"failure":null},{"name":"random (3 of 3)","hidden":true,"passed":true,"failure":null}],"feedback":["All 6 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}');
INSERT INTO "reruns" VALUES(2,6,'wrong_answer',0.0,'4d537442bb24f46e','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"2.5","output":"","difference":"Expected 1.5, got 2.5.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"errors of both signs","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (1 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (2 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (3 of 3)","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected 1.5, but got 2.5.","Your result is wrong on every hidden test."],"counterexample":{"name":"Counterexample","hidden":false,"passed":false,"failure":"wrong_value","setup":"y = np.array([1.567693561374741])\np = np.array([-0.06934462750533517])","call":"f(y, p)","expected":"1.637","result":"2.6799","output":"","difference":"Expected 1.637, got 2.6799.","traceback":null,"grids":[]},"marks":[],"traceback":null,"diagnosed":false}');
INSERT INTO "reruns" VALUES(2,8,'wrong_answer',0.5833,'b2670e4551265715','{"status":"wrong_answer","score":0.5833,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null},{"name":"errors of both signs","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (1 of 3)","hidden":true,"passed":true,"failure":null},{"name":"random (2 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (3 of 3)","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["On every input tried, your result should be 0 or more, but it is sometimes negative.","The counterexample `y = np.array([1.567693561374741]); p = np.array([-0.06934462750533517]); f(y, p)`: expected 1.637, but got -1.637.","Your result is wrong on the hidden tests “errors of both signs”, “random (2 of 3)” and “random (3 of 3)”."],"counterexample":{"name":"Counterexample","hidden":false,"passed":false,"failure":"wrong_value","setup":"y = np.array([1.567693561374741])\np = np.array([-0.06934462750533517])","call":"f(y, p)","expected":"1.637","result":"-1.637","output":"","difference":"Expected 1.637, got -1.637.","traceback":null,"grids":[]},"marks":[],"traceback":null,"diagnosed":false}');
INSERT INTO "reruns" VALUES(2,11,'wrong_answer',0.0833,'9c92a3f1d83a6560','{"status":"wrong_answer","score":0.0833,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"3.0","output":"","difference":"Expected 1.5, got 3.0.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"errors of both signs","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (1 of 3)","hidden":true,"passed":true,"failure":null},{"name":"random (2 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (3 of 3)","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["You summed the errors.","Example 1: expected 1.5, but got 3.0.","Your result is wrong on the hidden tests “Test 1”, “errors of both signs”, “random (2 of 3)” and “random (3 of 3)”."],"counterexample":{"name":"Counterexample","hidden":false,"passed":false,"failure":"wrong_value","setup":"y = np.array([-1.244799918670355, 0.33703729639867575])\np = np.array([0.21386582503146787, 0.700029766308255])","call":"f(y, p)","expected":"0.9108","result":"1.8217","output":"","difference":"Expected 0.9108, got 1.8217.","traceback":null,"grids":[]},"marks":[],"traceback":null,"diagnosed":true}');
INSERT INTO "reruns" VALUES(3,16,'wrong_answer',0.0,'4d537442bb24f46e','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"2.5","output":"","difference":"Expected 1.5, got 2.5.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"errors of both signs","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (1 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (2 of 3)","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"random (3 of 3)","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected 1.5, but got 2.5.","Your result is wrong on every hidden test."],"counterexample":{"name":"Counterexample","hidden":false,"passed":false,"failure":"wrong_value","setup":"y = np.array([1.567693561374741])\np = np.array([-0.06934462750533517])","call":"f(y, p)","expected":"1.637","result":"2.6799","output":"","difference":"Expected 1.637, got 2.6799.","traceback":null,"grids":[]},"marks":[],"traceback":null,"diagnosed":false}');
INSERT INTO "reruns" VALUES(3,17,NULL,NULL,NULL,NULL);
INSERT INTO "reruns" VALUES(3,18,NULL,NULL,NULL,NULL);
INSERT INTO "reruns" VALUES(3,15,NULL,NULL,NULL,NULL);
INSERT INTO "reruns" VALUES(3,5,NULL,NULL,NULL,NULL);
INSERT INTO "reruns" VALUES(3,7,NULL,NULL,NULL,NULL);
INSERT INTO "reruns" VALUES(3,19,NULL,NULL,NULL,NULL);
INSERT INTO "reruns" VALUES(3,20,NULL,NULL,NULL,NULL);
INSERT INTO "reruns" VALUES(3,21,NULL,NULL,NULL,NULL);
INSERT INTO "reruns" VALUES(3,28,NULL,NULL,NULL,NULL);
INSERT INTO "reruns" VALUES(3,10,NULL,NULL,NULL,NULL);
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
INSERT INTO "results" VALUES(1,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:05.806550','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(2,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:06.626941','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(3,'20113a177ac21536','wrong_answer',0.0,'88a3da1eff2ad9d4','2025-01-04 12:07:12.866664','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, 4.0, 6.0])","output":"","difference":"The first difference is at `[1]`: expected -4.0, got 4.0.","traceback":null,"grids":[{"part":"","rows":[0,1,2],"columns":[],"expected":[["2"],["-4"],["6"]],"actual":[["2"],["4"],["6"]],"differs":[[false],[true],[false]],"differing":1,"size":3}]},{"name":"a large value","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"Test 2","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"checked","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected array([2.0, -4.0, 6.0]), but got array([2.0, 4.0, 6.0]). The first difference is at `[1]`: expected -4.0, got 4.0.","Your result is wrong on every hidden test."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(4,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:12.866664','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(5,'70e1f2483bc82d9e','wrong_answer',0.0,'f012fd38a28e1662','2025-01-04 12:07:07.476778','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"2.5","output":"","difference":"Expected 1.5, got 2.5.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected 1.5, but got 2.5.","Your result is wrong on the hidden test “Test 1”."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(6,'70e1f2483bc82d9e','wrong_answer',0.0,'f012fd38a28e1662','2025-01-04 12:07:07.611123','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"2.5","output":"","difference":"Expected 1.5, got 2.5.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected 1.5, but got 2.5.","Your result is wrong on the hidden test “Test 1”."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(7,'70e1f2483bc82d9e','accepted',1.0,'','2025-01-04 12:07:07.678977','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null}],"feedback":["All 2 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(8,'70e1f2483bc82d9e','accepted',1.0,'','2025-01-04 12:07:07.767397','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null}],"feedback":["All 2 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(9,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:12.866664','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(10,'70e1f2483bc82d9e','accepted',1.0,'','2025-01-04 12:07:07.924245','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null}],"feedback":["All 2 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(11,'70e1f2483bc82d9e','wrong_answer',0.0,'9c92a3f1d83a6560','2025-01-04 12:07:07.984900','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"3.0","output":"","difference":"Expected 1.5, got 3.0.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["You summed the errors.","Example 1: expected 1.5, but got 3.0.","Your result is wrong on the hidden test “Test 1”."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":true}',0);
INSERT INTO "results" VALUES(12,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:12.866664','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(13,'70e1f2483bc82d9e','accepted',1.0,'','2025-01-04 12:07:08.199921','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null}],"feedback":["All 2 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(14,'70e1f2483bc82d9e','accepted',1.0,'','2025-01-04 12:07:08.282631','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null}],"feedback":["All 2 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(15,'70e1f2483bc82d9e','accepted',1.0,'','2025-01-04 12:07:08.394325','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null}],"feedback":["All 2 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(16,'70e1f2483bc82d9e','wrong_answer',0.0,'f012fd38a28e1662','2025-01-04 12:07:08.469993','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"2.5","output":"","difference":"Expected 1.5, got 2.5.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected 1.5, but got 2.5.","Your result is wrong on the hidden test “Test 1”."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(17,'70e1f2483bc82d9e','wrong_answer',0.0,'9c92a3f1d83a6560','2025-01-04 12:07:08.523424','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"3.0","output":"","difference":"Expected 1.5, got 3.0.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["You summed the errors.","Example 1: expected 1.5, but got 3.0.","Your result is wrong on the hidden test “Test 1”."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":true}',0);
INSERT INTO "results" VALUES(18,'70e1f2483bc82d9e','accepted',1.0,'','2025-01-04 12:07:09.032814','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null}],"feedback":["All 2 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(19,'70e1f2483bc82d9e','wrong_answer',0.0,'f012fd38a28e1662','2025-01-04 12:07:09.122949','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"2.5","output":"","difference":"Expected 1.5, got 2.5.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected 1.5, but got 2.5.","Your result is wrong on the hidden test “Test 1”."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(20,'70e1f2483bc82d9e','wrong_answer',0.0,'9c92a3f1d83a6560','2025-01-04 12:07:09.253059','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"3.0","output":"","difference":"Expected 1.5, got 3.0.","traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["You summed the errors.","Example 1: expected 1.5, but got 3.0.","Your result is wrong on the hidden test “Test 1”."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":true}',0);
INSERT INTO "results" VALUES(21,'70e1f2483bc82d9e','accepted',1.0,'','2025-01-04 12:07:09.390417','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null}],"feedback":["All 2 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(22,'20113a177ac21536','wrong_answer',0.0,'88a3da1eff2ad9d4','2025-01-04 12:07:12.866664','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, 4.0, 6.0])","output":"","difference":"The first difference is at `[1]`: expected -4.0, got 4.0.","traceback":null,"grids":[{"part":"","rows":[0,1,2],"columns":[],"expected":[["2"],["-4"],["6"]],"actual":[["2"],["4"],["6"]],"differs":[[false],[true],[false]],"differing":1,"size":3}]},{"name":"a large value","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"Test 2","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"checked","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected array([2.0, -4.0, 6.0]), but got array([2.0, 4.0, 6.0]). The first difference is at `[1]`: expected -4.0, got 4.0.","Your result is wrong on every hidden test."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(23,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:12.866664','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(24,'20113a177ac21536','wrong_answer',0.0,'88a3da1eff2ad9d4','2025-01-04 12:07:12.866664','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, 4.0, 6.0])","output":"","difference":"The first difference is at `[1]`: expected -4.0, got 4.0.","traceback":null,"grids":[{"part":"","rows":[0,1,2],"columns":[],"expected":[["2"],["-4"],["6"]],"actual":[["2"],["4"],["6"]],"differs":[[false],[true],[false]],"differing":1,"size":3}]},{"name":"a large value","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"Test 2","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"checked","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected array([2.0, -4.0, 6.0]), but got array([2.0, 4.0, 6.0]). The first difference is at `[1]`: expected -4.0, got 4.0.","Your result is wrong on every hidden test."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(25,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:12.866664','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(26,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:10.453792','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(27,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:12.866664','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(28,'70e1f2483bc82d9e','accepted',1.0,'','2025-01-04 12:07:10.680324','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null}],"feedback":["All 2 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(29,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:10.942210','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(30,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:11.083169','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(31,'70e1f2483bc82d9e','accepted',1.0,'','2025-01-04 12:07:11.410382','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1, 2], [2, 4])","expected":"1.5","result":"1.5","output":"","difference":null,"traceback":null,"grids":[]},{"name":"Test 1","hidden":true,"passed":true,"failure":null}],"feedback":["All 2 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(32,'20113a177ac21536','wrong_answer',0.0,'88a3da1eff2ad9d4','2025-01-04 12:07:12.866664','{"status":"wrong_answer","score":0.0,"cases":[{"name":"Example 1","hidden":false,"passed":false,"failure":"wrong_value","setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, 4.0, 6.0])","output":"","difference":"The first difference is at `[1]`: expected -4.0, got 4.0.","traceback":null,"grids":[{"part":"","rows":[0,1,2],"columns":[],"expected":[["2"],["-4"],["6"]],"actual":[["2"],["4"],["6"]],"differs":[[false],[true],[false]],"differing":1,"size":3}]},{"name":"a large value","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"Test 2","hidden":true,"passed":false,"failure":"wrong_value"},{"name":"checked","hidden":true,"passed":false,"failure":"wrong_value"}],"feedback":["Example 1: expected array([2.0, -4.0, 6.0]), but got array([2.0, 4.0, 6.0]). The first difference is at `[1]`: expected -4.0, got 4.0.","Your result is wrong on every hidden test."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',1);
INSERT INTO "results" VALUES(33,'70e1f2483bc82d9e','grader_error',0.0,'','2025-01-04 12:07:11.673608','{"status":"grader_error","score":0.0,"cases":[],"feedback":["The grader could not judge this. The fault is in the exercise or the server, not in your code, and it does not count against you. Please tell whoever runs this site."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
INSERT INTO "results" VALUES(34,'20113a177ac21536','accepted',1.0,'','2025-01-04 12:07:12.866664','{"status":"accepted","score":1.0,"cases":[{"name":"Example 1","hidden":false,"passed":true,"failure":null,"setup":"","call":"f([1.0, -2.0, 3.0])","expected":"array([2.0, -4.0, 6.0])","result":"array([2.0, -4.0, 6.0])","output":"","difference":null,"traceback":null,"grids":[]},{"name":"a large value","hidden":true,"passed":true,"failure":null},{"name":"Test 2","hidden":true,"passed":true,"failure":null},{"name":"checked","hidden":true,"passed":true,"failure":null}],"feedback":["All 4 cases passed."],"counterexample":null,"marks":[],"traceback":null,"diagnosed":false}',0);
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
INSERT INTO "standings" VALUES(4,2,'exam',1.0,2,1,0,0,7,'2025-01-04 12:07:07.636696');
INSERT INTO "standings" VALUES(4,1,'resit',1.0,2,1,0,0,8,'2025-01-04 12:07:07.720508');
INSERT INTO "standings" VALUES(15,6,'resit',1.0,2,1,0,0,8,'2025-01-04 12:07:07.720508');
INSERT INTO "standings" VALUES(5,2,'exam',1.0,1,1,0,0,10,'2025-01-04 12:07:07.884091');
INSERT INTO "standings" VALUES(16,6,'resit',0.0,1,0,0,0,11,'2025-01-04 12:07:07.947003');
INSERT INTO "standings" VALUES(6,1,'resit',0.7,1,1,1,0,13,'2130-01-10 13:00:00.000000');
INSERT INTO "standings" VALUES(6,2,'exam',1.0,1,1,0,0,15,'2025-01-04 12:07:08.318450');
INSERT INTO "standings" VALUES(7,2,'exam',1.0,3,1,0,0,18,'2130-02-02 12:00:00.000000');
INSERT INTO "standings" VALUES(12,2,'exam',0.0,0,0,0,0,NULL,NULL);
INSERT INTO "standings" VALUES(9,2,'exam',1.0,1,1,0,0,28,'2025-01-04 12:07:10.613013');
INSERT INTO "standings" VALUES(10,1,'resit',0.0,0,0,0,0,NULL,NULL);
INSERT INTO "standings" VALUES(14,1,'doubling',0.0,0,0,0,0,NULL,NULL);
INSERT INTO "standings" VALUES(10,1,'doubling',1.0,1,1,0,0,34,'2025-01-04 12:07:11.685585');
INSERT INTO "standings" VALUES(6,1,'doubling',0.4,1,1,1,0,12,'2130-01-11 13:00:00.000000');
INSERT INTO "standings" VALUES(8,1,'doubling',1.0,2,1,0,0,25,'2025-01-04 12:07:10.131432');
INSERT INTO "standings" VALUES(4,1,'doubling',1.0,2,1,0,0,4,'2025-01-04 12:07:07.240014');
INSERT INTO "standings" VALUES(12,1,'doubling',1.0,2,1,0,0,23,'2130-01-06 11:00:00.000000');
INSERT INTO "standings" VALUES(9,1,'doubling',1.0,1,1,0,0,27,'2025-01-04 12:07:10.475573');
INSERT INTO "standings" VALUES(14,3,'doubling',0.0,0,0,0,0,NULL,NULL);
INSERT INTO "standings" VALUES(10,3,'doubling',1.0,1,1,0,0,34,'2025-01-04 12:07:11.685585');
INSERT INTO "standings" VALUES(6,3,'doubling',0.0,0,0,0,0,NULL,NULL);
INSERT INTO "standings" VALUES(8,3,'doubling',0.0,1,0,0,0,24,'2025-01-04 12:07:09.849076');
INSERT INTO "standings" VALUES(4,3,'doubling',0.0,1,0,0,0,3,'2025-01-04 12:07:07.028652');
INSERT INTO "standings" VALUES(12,3,'doubling',0.0,1,0,0,0,22,'2130-01-06 10:00:00.000000');
INSERT INTO "standings" VALUES(9,3,'doubling',1.0,1,1,0,0,27,'2025-01-04 12:07:10.475573');
INSERT INTO "standings" VALUES(5,3,'doubling',1.0,1,1,0,0,9,'2025-01-04 12:07:07.797144');
INSERT INTO "standings" VALUES(15,6,'doubling',1.0,2,1,0,0,4,'2025-01-04 12:07:07.240014');
INSERT INTO "standings" VALUES(16,6,'doubling',1.0,1,1,0,0,9,'2025-01-04 12:07:07.797144');
INSERT INTO "standings" VALUES(18,2,'exam',0.555,0,0,0,1,NULL,NULL);
INSERT INTO "standings" VALUES(5,1,'doubling',0.0,1,1,0,1,9,'2025-01-04 12:07:07.797144');
INSERT INTO "standings" VALUES(5,1,'resit',0.0,1,0,0,0,11,'2025-01-04 12:07:07.947003');
CREATE TABLE submissions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id VARCHAR NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	code VARCHAR NOT NULL, 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "submissions" VALUES(1,'c2ce1c2d5226fb9b69b28d59a307bac3','doubling','2025-01-04 12:07:05.605041','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(2,'a6d0664caa37781e54225aa17138d31f','doubling','2025-01-04 12:07:06.583202','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(3,'a6d0664caa37781e54225aa17138d31f','doubling','2025-01-04 12:07:07.028652','import numpy as np

def f(x):
    return np.abs(x) * 2
');
INSERT INTO "submissions" VALUES(4,'a6d0664caa37781e54225aa17138d31f','doubling','2025-01-04 12:07:07.240014','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(5,'a6d0664caa37781e54225aa17138d31f','exam','2025-01-04 12:07:07.354048','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float((d ** 2).mean()), 4)
');
INSERT INTO "submissions" VALUES(6,'a6d0664caa37781e54225aa17138d31f','resit','2025-01-04 12:07:07.500287','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float((d ** 2).mean()), 4)
');
INSERT INTO "submissions" VALUES(7,'a6d0664caa37781e54225aa17138d31f','exam','2025-01-04 12:07:07.636696','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(-d.mean()), 4)
');
INSERT INTO "submissions" VALUES(8,'a6d0664caa37781e54225aa17138d31f','resit','2025-01-04 12:07:07.720508','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(-d.mean()), 4)
');
INSERT INTO "submissions" VALUES(9,'b4990340f5dc560b86fbff1af9444d17','doubling','2025-01-04 12:07:07.797144','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(10,'b4990340f5dc560b86fbff1af9444d17','exam','2025-01-04 12:07:07.884091','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(np.abs(d).mean()), 4)
');
INSERT INTO "submissions" VALUES(11,'b4990340f5dc560b86fbff1af9444d17','resit','2025-01-04 12:07:07.947003','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(np.abs(d).sum()), 4)
');
INSERT INTO "submissions" VALUES(12,'4a175a65be00264e5c687a625ca465d4','doubling','2130-01-11 13:00:00.000000','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(13,'4a175a65be00264e5c687a625ca465d4','resit','2130-01-10 13:00:00.000000','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(-d.mean()), 4)
');
INSERT INTO "submissions" VALUES(14,'4a175a65be00264e5c687a625ca465d4','resit','2130-01-20 13:00:00.000000','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(np.abs(d).mean()), 4)
');
INSERT INTO "submissions" VALUES(15,'4a175a65be00264e5c687a625ca465d4','exam','2025-01-04 12:07:08.318450','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(-d.mean()), 4)
');
INSERT INTO "submissions" VALUES(16,'c9b9e03ca557cd7f08fd5c15dd76908b','exam','2025-01-04 12:07:08.423137','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float((d ** 2).mean()), 4)
');
INSERT INTO "submissions" VALUES(17,'c9b9e03ca557cd7f08fd5c15dd76908b','exam','2025-01-04 12:07:08.493396','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(np.abs(d).sum()), 4)
');
INSERT INTO "submissions" VALUES(18,'c9b9e03ca557cd7f08fd5c15dd76908b','exam','2130-02-02 12:00:00.000000','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(np.abs(d).mean()), 4)
');
INSERT INTO "submissions" VALUES(19,'1664cc1a96cd29a5c52d72dc9b3735f3','exam','2130-02-02 10:00:00.000000','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float((d ** 2).mean()), 4)
');
INSERT INTO "submissions" VALUES(20,'1664cc1a96cd29a5c52d72dc9b3735f3','exam','2130-02-02 11:00:00.000000','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(np.abs(d).sum()), 4)
');
INSERT INTO "submissions" VALUES(21,'1664cc1a96cd29a5c52d72dc9b3735f3','exam','2130-02-02 12:00:00.000000','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(np.abs(d).mean()), 4)
');
INSERT INTO "submissions" VALUES(22,'1664cc1a96cd29a5c52d72dc9b3735f3','doubling','2130-01-06 10:00:00.000000','import numpy as np

def f(x):
    return np.abs(x) * 2
');
INSERT INTO "submissions" VALUES(23,'1664cc1a96cd29a5c52d72dc9b3735f3','doubling','2130-01-06 11:00:00.000000','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(24,'6aa1fca21db98fde339aaa68848222f9','doubling','2025-01-04 12:07:09.849076','import numpy as np

def f(x):
    return np.abs(x) * 2
');
INSERT INTO "submissions" VALUES(25,'6aa1fca21db98fde339aaa68848222f9','doubling','2025-01-04 12:07:10.131432','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(26,'fb9800e06ceef4db422f38a3dd552056','doubling','2025-01-04 12:07:10.364603','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(27,'c1f0be96d53af21d086ccdc17c467c90','doubling','2025-01-04 12:07:10.475573','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(28,'c1f0be96d53af21d086ccdc17c467c90','exam','2025-01-04 12:07:10.613013','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(-d.mean()), 4)
');
INSERT INTO "submissions" VALUES(29,'173a2c569036b83e404630f99b11e201','doubling','2025-01-04 12:07:10.837272','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(30,'46b2b1dca4bdcc209a16fd45b1c90639','doubling','2025-01-04 12:07:10.983742','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(31,'173a2c569036b83e404630f99b11e201','exam','2025-01-04 12:07:11.378909','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(np.abs(d).mean()), 4)
');
INSERT INTO "submissions" VALUES(32,'986417d294b7830e42a7c7ca97ded68e','doubling','2025-01-04 12:07:11.590228','import numpy as np

def f(x):
    return np.abs(x) * 2
');
INSERT INTO "submissions" VALUES(33,'986417d294b7830e42a7c7ca97ded68e','resit','2025-01-04 12:07:11.650571','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(np.abs(d).mean()), 4)
');
INSERT INTO "submissions" VALUES(34,'986417d294b7830e42a7c7ca97ded68e','doubling','2025-01-04 12:07:11.685585','import numpy as np

def f(x):
    return 2 * np.asarray(x)
');
INSERT INTO "submissions" VALUES(35,'617361118ee2c66e1fcb1fc3ab4154f8','exam','2025-01-04 12:07:17.508779','import numpy as np

def f(y, p):
    d = np.subtract(y, p)
    return round(float(np.abs(d).mean()), 4)
');
CREATE TABLE unlocks (
	user_id VARCHAR NOT NULL, 
	exercise_id VARCHAR NOT NULL, 
	hints INTEGER NOT NULL, 
	gave_up_at DATETIME, 
	PRIMARY KEY (user_id, exercise_id), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "unlocks" VALUES('b4990340f5dc560b86fbff1af9444d17','doubling',1,NULL);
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
INSERT INTO "users" VALUES('33e2c6a059d90962f89874e6b7b01c62','instructor@example.org',NULL,1,'1a73de332243633a90c9d32ae6c07451a484249541fad02e188802cc3bb7851a',NULL,'2025-01-04 12:07:05.152498');
INSERT INTO "users" VALUES('d645ff9c309533134c09e14867f77330','rival@example.org',NULL,1,'1df26cd25b891b76d269b55f4331803f848eec6f1fa7d221dfb3c140788d83a0',NULL,'2025-01-04 12:07:05.326903');
INSERT INTO "users" VALUES('c2ce1c2d5226fb9b69b28d59a307bac3','early@example.org',NULL,0,'52d5d2441cb7b2bb0bef5832ec72dd01b568306c8d9408202c9e6a1736a702c2',NULL,'2025-01-04 12:07:05.568966');
INSERT INTO "users" VALUES('a6d0664caa37781e54225aa17138d31f','one@example.org',NULL,0,'b00244ca1bf3560c5eb078c449648e4314b2043c2a05257db51cc13c1c9f020e',NULL,'2025-01-04 12:07:05.983666');
INSERT INTO "users" VALUES('b4990340f5dc560b86fbff1af9444d17','two@example.org',NULL,0,'84400d08e517da39bdf27ce19ec73b3743497aa449cd45ccd4834e2b3d460ac0',NULL,'2025-01-04 12:07:06.062378');
INSERT INTO "users" VALUES('4a175a65be00264e5c687a625ca465d4','late@example.org',NULL,0,'0310c0fb05612756f3877151962db35aeb797f71172190536b2856122a26f9f0',NULL,'2025-01-04 12:07:06.179543');
INSERT INTO "users" VALUES('c9b9e03ca557cd7f08fd5c15dd76908b','extended@example.org',NULL,0,'febb6004bf88990c01c9a108e0c1419eb54d7b7e36f508db253bfe7b962d8cb4',NULL,'2025-01-04 12:07:06.221574');
INSERT INTO "users" VALUES('6aa1fca21db98fde339aaa68848222f9','merged@example.org',NULL,0,'22284508b8fa86b9fcb852b14570e57a184a7b35253b5b5205a4dceffa68dca2',NULL,'2025-01-04 12:07:06.279770');
INSERT INTO "users" VALUES('c1f0be96d53af21d086ccdc17c467c90','removed@example.org',NULL,0,'46aee54d721de1419d6eff7c8cee033723fc91040371a20f4e406f907789aa7f',NULL,'2025-01-04 12:07:06.323933');
INSERT INTO "users" VALUES('986417d294b7830e42a7c7ca97ded68e','faulted@example.org',NULL,0,'10dbecdc5301ca7aac449500144786feb96996a8b3d47d4aded6739dfa3eb7e7',NULL,'2025-01-04 12:07:06.369931');
INSERT INTO "users" VALUES('617361118ee2c66e1fcb1fc3ab4154f8','waiting@example.org',NULL,0,'67443758b896b4b628b5b3c8fbb7b9192a641dabbb6e7962ada8bc5697abb10b',NULL,'2025-01-04 12:07:06.412553');
INSERT INTO "users" VALUES('1664cc1a96cd29a5c52d72dc9b3735f3','practised@example.org',NULL,0,'f4394c9e7fc8f8f7df2c11776d70b0d14f97c8c7b4f68c75b11a0d494a384929',NULL,'2025-01-04 12:07:06.446608');
INSERT INTO "users" VALUES('173a2c569036b83e404630f99b11e201','promoted@example.org',NULL,1,'17aa4398c327447c0a7c606fc344aa1665e1cb4ffaba7af0c580f01fd7c6a7df',NULL,'2025-01-04 12:07:06.495323');
INSERT INTO "users" VALUES('46b2b1dca4bdcc209a16fd45b1c90639','demoted@example.org',NULL,1,'1931e57f18b12df4ee8647141181504a9a2cf45f0a1f7ce1fd1f3f55555d1404',NULL,'2025-01-04 12:07:06.548052');
INSERT INTO "users" VALUES('cafb48d984b79f404c69695d203a4084',NULL,NULL,0,'6f42fc9c102534ff6a62f022bdf2f7a5108f78b82aee5d33d3829ba4e023f5f9','6aa1fca21db98fde339aaa68848222f9','2025-01-04 12:07:09.863457');
INSERT INTO "users" VALUES('fb9800e06ceef4db422f38a3dd552056',NULL,NULL,0,'d448ef174a4128910bf87001d3ae7f47ef80f4500aae69d10c111539d8a6b56d',NULL,'2025-01-04 12:07:10.374904');
INSERT INTO "users" VALUES('93bc39ff304a4615c3ce64d18df0b727','listed@example.org',NULL,0,'4f929a66bbc99d13c39e23052ca270032d3fd7a35cea452b32eac2e578ed64b6',NULL,'2025-01-04 12:07:12.955413');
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
INSERT INTO "versions" VALUES('exam',1,'70e1f2483bc82d9e','instructor@example.org','','2025-01-04 12:07:05.403913','format: 1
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
INSERT INTO "versions" VALUES('resit',1,'70e1f2483bc82d9e','instructor@example.org','','2025-01-04 12:07:05.508900','format: 1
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
INSERT INTO "versions" VALUES('exam',2,'fbd9137d124bd69d','instructor@example.org','Added a mistake from a class''s submissions.','2025-01-04 12:07:14.954508','format: 1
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
hints:
- Subtract first.
examples:
- call: f([1, 2], [2, 4])
compare:
  decimals: 4
mistakes:
- message: |
    Mind the sign.
  code: |
    import numpy as np

    def f(y, p):
        d = np.subtract(y, p)
        return round(float((d ** 2).mean()), 4)
- message: You summed the errors.
  code: |
    import numpy as np

    def f(y, p):
        d = np.subtract(y, p)
        return round(float(np.abs(d).sum()), 4)
');
INSERT INTO "versions" VALUES('resit',2,'436e5a3fbd1b61b4','instructor@example.org','','2025-01-04 12:07:15.397583','format: 1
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
INSERT INTO "versions" VALUES('exam',3,'436e5a3fbd1b61b4','instructor@example.org','','2025-01-04 12:07:16.565602','format: 1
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
CREATE INDEX ix_log_entries_member_id ON log_entries (member_id);
CREATE INDEX ix_log_entries_course_id ON log_entries (course_id);
CREATE INDEX ix_reruns_by_status ON reruns (regrade_id, status);
CREATE INDEX ix_reruns_submission_id ON reruns (submission_id);
CREATE INDEX ix_standings_by_item ON standings (assignment_id, exercise_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('credentials',17);
INSERT INTO "sqlite_sequence" VALUES('courses',2);
INSERT INTO "sqlite_sequence" VALUES('members',18);
INSERT INTO "sqlite_sequence" VALUES('submissions',35);
INSERT INTO "sqlite_sequence" VALUES('assignments',6);
INSERT INTO "sqlite_sequence" VALUES('log_entries',18);
INSERT INTO "sqlite_sequence" VALUES('drafts',5);
INSERT INTO "sqlite_sequence" VALUES('regrades',3);
COMMIT;
